/** Messages that the server has not accepted yet. They are kept in the tab, so that a reload does not lose them. */
import type { DirectCall } from "../api/types";

export interface Unsent {
  id: string;
  text: string;
  call?: DirectCall | null;
}

const keyOf = (chatId: string) => `chat-agent.unsent.${chatId}`;

export function readUnsent(chatId: string): Unsent[] {
  return JSON.parse(sessionStorage.getItem(keyOf(chatId)) ?? "[]");
}

export function storeUnsent(chatId: string, messages: Unsent[]): void {
  const kept = messages.map(({ id, text, call }) => ({ id, text, call }));
  if (kept.length) sessionStorage.setItem(keyOf(chatId), JSON.stringify(kept));
  else sessionStorage.removeItem(keyOf(chatId));
}
