import { Download } from "lucide-preact";
import { IconButton } from "../ui/IconButton";
import { toastError } from "../ui/toast";
import { t } from "./strings";

export function ExportButton({ id, title }: { id: string; title: string }) {
  const save = async () => (await import("./export")).exportChat(id, title);
  return <IconButton class="small" icon={Download} label={t.exportChat} onClick={() => save().catch(toastError)} />;
}
