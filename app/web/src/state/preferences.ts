import { computed, effect, type Signal, signal } from "@preact/signals";

export type Language = "en" | "ru";

/** A choice that this browser remembers. Until one is made, it is the first of `choices`. */
export function preference<T extends string>(name: string, choices: readonly [T, ...T[]]): Signal<T> {
  const key = `chat-agent.${name}`;
  const choice = signal(choices.find((value) => value === localStorage.getItem(key)) ?? choices[0]);
  const initial = choice.value;
  effect(() => {
    if (choice.value !== initial || localStorage.getItem(key)) localStorage.setItem(key, choice.value);
  });
  return choice;
}

export const language = preference<Language>(
  "language",
  navigator.language.startsWith("ru") ? ["ru", "en"] : ["en", "ru"],
);
/** This and the zone are the server's: change them with `savePreferences`. */
export const units = signal<"km" | "nm">("km");
/** Undefined stands for the device's own. */
export const timezone = signal<string | undefined>(undefined);
export const theme = preference("theme", ["system", "light", "dark"]);
export const basemap = preference("basemap", ["online", "offline"]);

export function mediaQuery(query: string): Signal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

const systemIsDark = mediaQuery("(prefers-color-scheme: dark)");
export const dark = computed(() => (theme.value === "system" ? systemIsDark.value : theme.value === "dark"));

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});
