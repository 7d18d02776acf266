import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "./IconButton";
import { common } from "./strings";
import { toastError } from "./toast";

interface Props {
  text: string | (() => string);
  label?: string;
  /** A word beside the icon. */
  caption?: string;
}

/** Browsers offer no clipboard to a page on plain HTTP, but they still obey the older command. */
async function toClipboard(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!done) throw new Error("The browser refused to copy.");
}

export function CopyButton({ text, label = common.copy, caption }: Props) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    await toClipboard(typeof text === "string" ? text : text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1_500);
  }
  const Icon = copied ? Check : Copy;
  const name = copied ? common.copied : label;
  const onClick = () => copy().catch(toastError);
  if (!caption) return <IconButton class="small" icon={Icon} label={name} onClick={onClick} />;
  return (
    <button type="button" class="button quiet small copy" aria-label={name} title={name} onClick={onClick}>
      <Icon aria-hidden /> {caption}
    </button>
  );
}
