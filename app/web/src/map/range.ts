/** Rings at an aircraft's range, and at half of it, from where it can still come back. */
import { signal } from "@preact/signals";
import { formatDistance } from "../format";
import { collection, feature, type Line, lineFeature } from "./features";
import { inPolarCap, type LonLat, ring } from "./geometry";
import { darkMap } from "./options";
import { t } from "./strings";
import { mapColours } from "./style";

const FARTHEST_KM = 20_000;

export const rangeOf = signal<{ name: string; km: number } | null>(null);

export function rangeRings(centre: LonLat | null) {
  const { name = "", km = 0 } = rangeOf.value ?? {};
  const rings = [
    { km, label: name },
    { km: km / 2, label: t.andBack },
  ].flatMap(({ km, label }) =>
    centre && km && km < FARTHEST_KM ? [{ points: ring(centre, km), label: `${label} · ${formatDistance(km)}` }] : [],
  );
  const look = { colour: mapColours(darkMap.value).range, width: 1.5, proposed: false, old: false };
  const features = rings.flatMap(({ points, label }) => [
    lineFeature(points, {}),
    ...points
      .filter((point, step) => step % 60 === 10 && !inPolarCap(point))
      .map((coordinates) => feature({ type: "Point", coordinates }, { label })),
  ]);
  return { lines: rings.map(({ points }): Line => ({ points, ...look })), features: collection(features) };
}
