import { LoaderCircle } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { common } from "./strings";

interface PanelProps {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Panel({ title, actions, children }: PanelProps) {
  return (
    <section class="panel">
      <div class="panel-header">
        <h1>{title}</h1>
        {actions}
      </div>
      <div class="panel-body">{children}</div>
    </section>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status" aria-label={common.loading}>
      <LoaderCircle class="spin" aria-hidden />
    </div>
  );
}
