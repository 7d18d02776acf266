import { computed, signal } from "@preact/signals";
import { api } from "../api/client";
import type { Chat, Schemas } from "../api/types";
import { chatChanges } from "./changes";
import { sessionId, startChat } from "./navigation";
import { conversation } from "./workspace";

export const chats = signal<Chat[] | null>(null);
export const chatTitle = computed(() => chats.value?.find((chat) => chat.session_id === sessionId.value)?.title);

export async function findChats(q: string | undefined, signal: AbortSignal): Promise<Chat[]> {
  return (await api<Schemas["Chats"]>("GET", "core/sessions", { query: { q }, signal })).sessions;
}

export function followChatList(stop: AbortSignal): void {
  let latest = new AbortController();
  const reload = async () => {
    latest.abort();
    latest = new AbortController();
    // A failure leaves the old list, which the next reconnection replaces.
    const found = await findChats(undefined, latest.signal).catch(() => null);
    const wasListed = chatTitle.value !== undefined;
    if (found) chats.value = found;
    // Most likely deleted in another tab.
    if (wasListed && chatTitle.value === undefined) void conversation.value.load();
  };
  stop.addEventListener("abort", chatChanges.subscribe(reload));
}

export async function renameChat(id: string, title: string): Promise<void> {
  await api("PATCH", `core/sessions/${id}`, { body: { title } });
  chatChanges.value++;
}

export async function deleteChat(id: string): Promise<void> {
  await api("DELETE", `core/sessions/${id}`);
  if (id === sessionId.value) startChat();
  chatChanges.value++;
}
