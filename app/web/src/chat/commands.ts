import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { placeLocation, placeName } from "../format";
import { useResource, useSettled } from "../ui/hooks";
import type { Suggestion } from "../ui/suggestions";
import { t } from "./strings";

const COMMANDS = ["route", "nearest", "flight", "save"] as const;
const MAX_SUGGESTIONS = 5;

type Entry = Omit<Suggestion, "pick">;

/** How the command that is being typed is used. */
export function usageOf(text: string): string | undefined {
  const command = COMMANDS.find((name) => text.startsWith(`/${name} `));
  return command && t[command][1];
}

async function completeArgument(text: string, signal: AbortSignal): Promise<Entry[]> {
  const flight = /^\/flight +(\S*)$/.exec(text);
  if (flight) {
    const query = { q: flight[1], limit: MAX_SUGGESTIONS };
    const { flights } = await api<Schemas["Flights"]>("GET", "core/domain/flights", { query, signal });
    return flights.map(({ flight_number, to }) => ({ code: flight_number, title: `→ ${to}` }));
  }
  const word = /^\/(?:route|save [^:]+:)(?: .*)? (\S{2,40})$/.exec(text)?.[1];
  if (!word || word === "via" || word === "через") return [];
  const query = { q: word, limit: MAX_SUGGESTIONS };
  const { airports } = await api<Schemas["Airports"]>("GET", "core/domain/airports", { query, signal });
  return airports.map((place) => ({ code: place.code, title: placeName(place), detail: placeLocation(place) }));
}

/** What could replace the last word of a slash command. `unfinished` says that the command's own name is not whole yet. */
export function useCompletions(text: string): { entries: Entry[]; unfinished: boolean } {
  const settled = useSettled(text.startsWith("/") ? text : "");
  const { data } = useResource(
    async (signal) => ({ text: settled, entries: await completeArgument(settled, signal) }),
    [settled],
  );
  if (!/^\/\S*$/.test(text)) return { entries: data?.text === text ? data.entries : [], unfinished: false };
  const names = COMMANDS.filter((name) => `/${name}`.startsWith(text.toLowerCase()));
  return {
    entries: names.map((name) => ({ code: `/${name}`, title: t[name][0] ?? "", detail: t[name][1] })),
    unfinished: text !== "/nearest",
  };
}
