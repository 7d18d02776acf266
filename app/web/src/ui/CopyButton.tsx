import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "./IconButton";
import { common } from "./strings";
import { toastError } from "./toast";

export function CopyButton({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  // Browsers offer no clipboard to a page on plain HTTP.
  if (!navigator.clipboard) return null;
  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1_500);
  }
  return (
    <IconButton
      class="small"
      icon={copied ? Check : Copy}
      label={copied ? common.copied : common.copy}
      onClick={() => copy().catch(toastError)}
    />
  );
}
