import { api } from "../api/client";
import type { Airport, Place, Schemas } from "../api/types";
import { dataChanges } from "../state/changes";
import { useResource, useSettled } from "../ui/hooks";

export const airportPath = (code: string) => `core/domain/airports/${encodeURIComponent(code)}`;

export async function patchAirport(code: string, body: Schemas["AirportPatch"]): Promise<void> {
  await api<Airport>("PATCH", airportPath(code), { body });
  dataChanges.value++;
}

/** The best matches for what is being typed. `current` is false while they still belong to earlier text. */
export function useAirportSearch(text: string, limit: number) {
  const q = useSettled(text.trim());
  const { data, problems } = useResource(
    async (signal) => {
      const query = { q, limit };
      const found = q ? await api<Schemas["Airports"]>("GET", "core/domain/airports", { query, signal }) : null;
      return { q, places: found?.airports ?? [] };
    },
    [q, dataChanges.value],
  );
  const places: Place[] = (text.trim() && data?.places) || [];
  return { places, problems, current: data?.q === text.trim() };
}
