import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

type Props = Omit<ComponentProps<"button">, "class"> & { icon: LucideIcon; label: string; class?: string };

export function IconButton({ icon: Icon, label, class: extra = "", ...rest }: Props) {
  return (
    <button type="button" class={`icon-button ${extra}`} aria-label={label} title={label} {...rest}>
      <Icon aria-hidden />
    </button>
  );
}
