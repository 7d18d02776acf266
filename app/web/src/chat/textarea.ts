import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isPhone } from "../state/navigation";
import { isComposing } from "../ui/suggestions";

export const isSendKey = (event: KeyboardEvent) => event.key === "Enter" && !event.shiftKey && !isComposing(event);

/** Not on a phone, where the keyboard would cover the answer. */
export function focusComposer(): void {
  if (!isPhone.value) document.getElementById("composer")?.focus();
}

export function useAutoHeight(field: RefObject<HTMLTextAreaElement | null>, text: string): void {
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    if (text) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [field, text]);
}
