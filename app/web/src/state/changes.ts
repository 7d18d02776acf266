import { type Signal, signal } from "@preact/signals";
import { onEvent } from "../api/events";

/** A counter to reload by. It rises when the server says so, and after a reconnection, when news may have been missed. */
function changes(kind: "data" | "plans" | "chats"): Signal<number> {
  const count = signal(0);
  const raise = () => count.value++;
  onEvent(kind, raise);
  onEvent("connected", raise);
  return count;
}

/** The same for one of the features' datasets, by its name. Call it once, at the top of a module. */
export function datasetChanges(name: string): Signal<number> {
  const count = signal(0);
  onEvent("dataset", ({ dataset }) => dataset === name && count.value++);
  onEvent("connected", () => count.value++);
  return count;
}

export const dataChanges = changes("data");
export const planChanges = changes("plans");
export const chatChanges = changes("chats");
