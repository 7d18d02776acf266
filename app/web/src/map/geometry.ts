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

/** The narrowest box around the points, as [west, south, east, north]. East may be past 180. */
export function frame(points: readonly LonLat[]): [number, number, number, number] {
  const lons = points.map(([lon]) => nearestCopy(lon, 0)).sort((a, b) => a - b);
  const lats = points.map(([, lat]) => lat);
  let [west, east] = [Math.min(...lons), Math.max(...lons)];
  let previous = west;
  for (const lon of lons) {
    if (previous + 360 - lon < east - west) [west, east] = [lon, previous + 360];
    previous = lon;
  }
  return [west, Math.min(...lats), east, Math.max(...lats)];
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
