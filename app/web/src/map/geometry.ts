export type LonLat = [number, number];

const EARTH_RADIUS_KM = 6371;
const RADIANS = Math.PI / 180;

/** The same meridian as `lon`, on the copy of the world that is nearest to `reference`. */
export function nearestCopy(lon: number, reference: number): number {
  return lon - 360 * Math.round((lon - reference) / 360);
}

/** A line that runs on past ±180° instead of jumping back across the map. */
export function unwrap(line: readonly LonLat[]): LonLat[] {
  let previous = line[0]?.[0] ?? 0;
  return line.map(([lon, lat]) => {
    previous = nearestCopy(lon, previous);
    return [previous, lat];
  });
}

/** The points at one distance from `centre`, clockwise from north. */
export function ring([lon, lat]: LonLat, radiusKm: number): LonLat[] {
  const [from, arc] = [lat * RADIANS, radiusKm / EARTH_RADIUS_KM];
  return unwrap(
    Array.from({ length: 121 }, (_, step): LonLat => {
      const bearing = step * 3 * RADIANS;
      const to = Math.asin(Math.sin(from) * Math.cos(arc) + Math.cos(from) * Math.sin(arc) * Math.cos(bearing));
      const east = Math.atan2(
        Math.sin(bearing) * Math.sin(arc) * Math.cos(from),
        Math.cos(arc) - Math.sin(from) * Math.sin(to),
      );
      return [lon + east / RADIANS, to / RADIANS];
    }),
  );
}

/** The map's tiles end at 85.05°. */
export const inPolarCap = ([, lat]: LonLat) => Math.abs(lat) > 85;

/** The stretches of a line that the map's own layers can draw. */
export function outsidePolarCaps(line: readonly LonLat[]): LonLat[][] {
  const parts: LonLat[][] = [[]];
  for (const point of line) {
    if (inPolarCap(point)) parts.push([]);
    else parts.at(-1)?.push(point);
  }
  return parts.filter((part) => part.length > 1).map(unwrap);
}

/** A point of a unit globe as seen from above `centre`: to the right, upward, and towards the viewer. */
export function seenFrom([centreLon, centreLat]: LonLat, [lon, lat]: LonLat): [number, number, number] {
  const [from, to, east] = [centreLat * RADIANS, lat * RADIANS, (lon - centreLon) * RADIANS];
  return [
    Math.cos(to) * Math.sin(east),
    Math.cos(from) * Math.sin(to) - Math.sin(from) * Math.cos(to) * Math.cos(east),
    Math.sin(from) * Math.sin(to) + Math.cos(from) * Math.cos(to) * Math.cos(east),
  ];
}

/** About the centre of the smallest circle around the points: it steps, ever less, towards the farthest. */
export function middleOf(points: readonly LonLat[]): LonLat {
  const vectors = points.map((point) => seenFrom([0, 0], point));
  let [x, y, z] = vectors[0] ?? [0, 0, 1];
  for (let step = 2; step < 200; step++) {
    const nearness = vectors.map(([a, b, c]) => a * x + b * y + c * z);
    const [a, b, c] = vectors[nearness.indexOf(Math.min(...nearness))] ?? [x, y, z];
    [x, y, z] = [x + (a - x) / step, y + (b - y) / step, z + (c - z) / step];
  }
  return [Math.atan2(x, z) / RADIANS, Math.atan2(y, Math.hypot(x, z)) / RADIANS];
}

/**
 * The view of the globe that keeps the points within so many pixels of the middle. MapLibre's own fitting goes by a
 * box of latitudes and longitudes, which near a pole is half the world.
 */
export function globeView(points: readonly LonLat[], across: number, upward: number, mapHeight: number) {
  const [lon, lat] = middleOf(points);
  const center: LonLat = [lon, Math.max(-80, Math.min(80, lat))];
  // MapLibre's camera stands one and a half map heights above the ground.
  const camera = 1.5 * mapHeight;
  const radius = (offset: number, towards: number, room: number) =>
    (room * camera) / Math.max(Math.abs(offset) * camera - room * (1 - towards), 1e-9);
  const fitting = points.map((point) => {
    const [right, up, towards] = seenFrom(center, point);
    return towards > 0.3 ? Math.min(radius(right, towards, across), radius(up, towards, upward)) : 0;
  });
  const globeRadius = Math.max(Math.min(...fitting), 1.15 * Math.min(across, upward));
  return { center, zoom: Math.log2((2 * Math.PI * globeRadius * Math.cos(center[1] * RADIANS)) / 512) };
}
