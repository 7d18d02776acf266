import { signal } from "@preact/signals";
import { problemsOf } from "../api/client";
import type { Problem } from "../api/types";
import { Notice, Problems } from "./Notice";

const shown = signal<string | Problem[] | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

function show(content: string | Problem[], ms: number): void {
  shown.value = content;
  clearTimeout(timer);
  timer = setTimeout(() => {
    shown.value = null;
  }, ms);
}

export const toast = (text: string) => show(text, 4_000);
export const toastError = (error: unknown) => show(problemsOf(error), 8_000);

export function Toast() {
  const content = shown.value;
  return (
    <div class="toast" aria-live="polite">
      {typeof content === "string" ? <Notice tone="success">{content}</Notice> : <Problems problems={content ?? []} />}
    </div>
  );
}
