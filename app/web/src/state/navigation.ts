import { signal } from "@preact/signals";
import { newId } from "../api/client";
import { mediaQuery } from "./preferences";

const VIEWS = ["chat", "plans", "flights", "airports", "admin"] as const;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const LAST_CHAT = "chat-agent.chat";

export type View = (typeof VIEWS)[number];

export const view = signal<View>("chat");
/** The open chat. It stays open behind the other views, since the map shows its aircraft. */
export const sessionId = signal(sessionStorage.getItem(LAST_CHAT) ?? newId());

export const isPhone = mediaQuery("(max-width: 759px)");
export const drawerOpen = signal(false);
/** On a phone the map is a strip above the chat until it is expanded. */
export const mapExpanded = signal(false);

export const chatLink = (id: string) => `#/chat/${id}`;

export function startChat(): void {
  location.hash = chatLink(newId());
}

export function forgetChat(): void {
  sessionStorage.removeItem(LAST_CHAT);
  history.replaceState(null, "", location.pathname);
}

function followAddress(): void {
  const [, name, id = ""] = location.hash.toLowerCase().split("/");
  view.value = VIEWS.find((known) => known === name) ?? "chat";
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
