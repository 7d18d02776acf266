import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, children }: Props) {
  return (
    <div class="empty-state">
      <span class="empty-icon">
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}
