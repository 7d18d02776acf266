/** The open chat, and what the map shows beside it. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { onEvent } from "../api/events";
import type { ClientEvent } from "../api/types";
import { Conversation } from "./conversation";
import type { Drawing } from "./drawing";
import { chatLink, isPhone, mapExpanded, sessionId, view } from "./navigation";

const POLL_MS = 1_000;

/** Chats left with a message that the server has not accepted yet, so that it is still there on return. */
const unsent = new Map<string, Conversation>();

export const conversation = signal(new Conversation(sessionId.value));

/** An older answer's map or a saved plan, shown until the chat draws something new. */
export const chosen = signal<{ drawing: Drawing | null } | null>(null);
export const drawing = computed(() => (chosen.value ? chosen.value.drawing : conversation.value.drawing.value));
/** Replies are read again and again; only a change of content should move the map. */
const latestContent = computed(() => JSON.stringify(conversation.value.drawing.value));

export const selectedAirport = signal<string | null>(null);

export function showOnMap(shown: Drawing | null): void {
  chosen.value = { drawing: shown };
  selectedAirport.value = null;
  if (shown && isPhone.value && view.value !== "chat") mapExpanded.value = true;
}

export function selectAirport(code: string): void {
  selectedAirport.value = code;
  mapExpanded.value = isPhone.value;
}

/** Sends from outside the composer, and brings the chat into view. */
export function ask(text: string): void {
  conversation.value.send(text);
  location.hash = chatLink(sessionId.value);
  mapExpanded.value = false;
  selectedAirport.value = null;
}

function open(id: string): void {
  const left = conversation.value;
  if (left.turns.value.some((turn) => !turn.reply.value)) unsent.set(left.id, left);
  if (left.id !== id) conversation.value = unsent.get(id) ?? new Conversation(id);
  unsent.delete(id);
  chosen.value = null;
  void conversation.value.load();
}

/** Keeps the open chat up to date until `stop` aborts. */
export function followChat(stop: AbortSignal): void {
  const chatOf = (about: { session_id: string }) =>
    about.session_id === conversation.value.id ? conversation.value : undefined;
  const turnOf = (about: { session_id: string; request_id: string }) => chatOf(about)?.find(about.request_id);
  const timer = setInterval(() => conversation.value.poll(), POLL_MS);
  const disposers = [
    () => clearInterval(timer),
    effect(() => {
      const id = sessionId.value;
      untracked(() => open(id));
    }),
    latestContent.subscribe(() => {
      chosen.value = null;
      selectedAirport.value = null;
    }),
    onEvent("connected", () => void conversation.value.load()),
    onEvent("request_status", (reply) => chatOf(reply)?.accept(reply)),
    onEvent("position", (moved) => chatOf(moved)?.aircraft.accept(moved.position)),
    onEvent("tool_step", (step) => turnOf(step)?.addStep(step)),
    onEvent("response_fragment", (fragment) => {
      const turn = turnOf(fragment);
      const hadGap = turn?.hasGap;
      turn?.addFragment(fragment);
      if (turn?.hasGap && !hadGap) void conversation.value.refresh(turn);
    }),
    onEvent("client", ({ command, trace, artifacts }) => {
      const { ui } = artifacts.payload as { ui: { data: ClientEvent["payload"] } };
      turnOf(trace)?.addCommand({ command, payload: ui.data });
    }),
  ];
  for (const dispose of disposers) stop.addEventListener("abort", dispose);
}
