import { signal } from "@preact/signals";
import { socketUrl } from "./client";
import type { Events } from "./types";

const HEARTBEAT_MS = 10_000;
const LONGEST_PAUSE_MS = 8_000;

export const connection = signal<"connecting" | "open" | "lost">("connecting");

const listeners = new EventTarget();

/** Returns the function that stops listening. */
export function onEvent<K extends keyof Events>(kind: K, listener: (data: Events[K]) => void): () => void {
  const handle = (event: Event) => listener((event as CustomEvent<Events[K]>).detail);
  listeners.addEventListener(kind, handle);
  return () => listeners.removeEventListener(kind, handle);
}

function emit(kind: string, detail?: unknown): void {
  listeners.dispatchEvent(new CustomEvent(kind, { detail }));
}

/** Hears `subject` until `stop` aborts, reconnecting with back-off. */
export async function listen(subject: string, stop: AbortSignal): Promise<void> {
  let failures = 0;
  while (!stop.aborted) {
    try {
      await hearUntilClosed(subject, stop);
      failures = 0;
    } catch {
      failures += 1;
    }
    if (stop.aborted) return;
    connection.value = "lost";
    await pause(Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
  }
}

async function hearUntilClosed(subject: string, stop: AbortSignal): Promise<void> {
  const { wsconnect } = await import("./nats");
  const nats = await wsconnect({
    servers: socketUrl("ws"),
    reconnect: false,
    pingInterval: HEARTBEAT_MS,
    maxPingOut: 2,
    timeout: HEARTBEAT_MS,
  });
  const close = () => void nats.close();
  stop.addEventListener("abort", close);
  try {
    stop.throwIfAborted();
    nats.subscribe(subject, {
      callback: (error, message) => {
        if (error) return close();
        const { kind, data } = message.json<{ kind: string; data: unknown }>();
        emit(kind, data);
      },
    });
    // Only once the server has the subscription is it safe to read the state that later events build on.
    await nats.flush();
    connection.value = "open";
    emit("connected");
    await nats.closed();
  } finally {
    stop.removeEventListener("abort", close);
    close();
  }
}

/** Waits, but not past the moment when the network or the person comes back. */
export function pause(ms: number, stop?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const finish = () => {
      over.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    if (stop?.aborted) return finish();
    stop?.addEventListener("abort", finish, { signal: over.signal });
    addEventListener("online", finish, { signal: over.signal });
    document.addEventListener("visibilitychange", finish, { signal: over.signal });
  });
}
