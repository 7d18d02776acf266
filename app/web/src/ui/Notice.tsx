import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../api/types";
import { common, leadIns } from "./strings";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  title?: string;
  children?: ComponentChildren;
}

export function Notice({ tone, title, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "danger" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

export function Problems({ problems, tone = "danger" }: { problems: Problem[]; tone?: "danger" | "warning" }) {
  const [first] = problems;
  if (!first) return null;
  return (
    <Notice tone={tone} title={leadIns[first.code]}>
      {problems.map(({ code, message }) => (
        <p key={message}>{code === "unreachable" ? common.unreachable : message}</p>
      ))}
    </Notice>
  );
}
