import { computed, signal } from "@preact/signals";
import { newId } from "../api/client";
import { SCREENS } from "../shell/screens";
import { mediaQuery } from "./preferences";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const LAST_CHAT = "chat-agent.chat";

/** "chat", or the name of a screen. */
export const view = signal("chat");
export const screen = computed(() => SCREENS.find(({ name }) => name === view.value));
/** What follows a screen's name in the address: the id in `#/plans/ID`. */
export const item = signal<string | null>(null);
/** The open chat. It stays open behind the other views, since the map shows its aircraft. */
export const sessionId = signal(sessionStorage.getItem(LAST_CHAT) ?? newId());

export const isPhone = mediaQuery("(max-width: 759px)");
export const drawerOpen = signal(false);
/** On a phone the map is a strip above the chat until it is expanded. */
export const mapExpanded = signal(false);

export const chatLink = (id: string) => `#/chat/${id}`;
export const screenLink = (name: string, item?: string) => `#/${name}${item ? `/${encodeURIComponent(item)}` : ""}`;

export function startChat(): void {
  location.hash = chatLink(newId());
}

export function forgetChat(): void {
  sessionStorage.removeItem(LAST_CHAT);
  history.replaceState(null, "", location.pathname);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function followAddress(): void {
  const [, name = "", rest = ""] = location.hash.split("/");
  const id = rest.toLowerCase();
  view.value = SCREENS.find((known) => known.name === name.toLowerCase())?.name ?? "chat";
  item.value = (view.value !== "chat" && decoded(rest)) || null;
  if (view.value === "chat") {
    sessionId.value = UUID.test(id) ? id : newId();
    history.replaceState(null, "", chatLink(sessionId.value));
  }
  sessionStorage.setItem(LAST_CHAT, sessionId.value);
  drawerOpen.value = false;
  mapExpanded.value = false;
}

followAddress();
addEventListener("hashchange", followAddress);
