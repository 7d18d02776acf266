import { CopyButton } from "../ui/CopyButton";

export function CodeBlock({ text, label }: { text: string; label?: string }) {
  return (
    <figure class="code-block">
      {label && <figcaption>{label}</figcaption>}
      <pre tabIndex={0}>{text}</pre>
      <CopyButton text={text} />
    </figure>
  );
}
