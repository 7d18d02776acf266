import { status } from "../state/service";

/** By how many characters a message is too long. The server counts code points. */
export const excessOf = (text: string) => Array.from(text.trim()).length - (status.value?.max_text_chars ?? Infinity);

export const isSendable = (text: string) => text.trim() !== "" && excessOf(text) <= 0;
