import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isComposing } from "../ui/suggestions";

export const isSendKey = (event: KeyboardEvent) => event.key === "Enter" && !event.shiftKey && !isComposing(event);

export function useAutoHeight(field: RefObject<HTMLTextAreaElement | null>, text: string): void {
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    if (text) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [field, text]);
}
