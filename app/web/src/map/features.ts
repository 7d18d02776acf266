/** The page's state as GeoJSON for the overlay's sources. */
import type { Feature, FeatureCollection, Geometry } from "geojson";
import type { Schemas } from "../api/types";
import { formatDistance, KM_PER_UNIT } from "../format";
import { language, units } from "../state/preferences";
import { type LonLat, outsidePolarCaps, ring } from "./geometry";

/** A line that may pass over a pole, where `polar.ts` draws it. */
export interface Line {
  points: LonLat[];
  colour: string;
  proposed: boolean;
  old: boolean;
  width: number;
}

const RING_RADII = [25, 50, 100, 250, 500, 1000];
/** A ring of radius r shows from zoom log2(this / r), where it is wide enough to read. */
const RING_SCALE = 2400;

export const collection = (features: Feature[]): FeatureCollection => ({ type: "FeatureCollection", features });
export const feature = (geometry: Geometry, properties: object): Feature => ({ type: "Feature", geometry, properties });

export function airportFeatures(layer: Schemas["MapAirports"] | null): FeatureCollection {
  const russian = (language.value === "ru" && (layer as { names_ru?: Record<string, string> } | null)?.names_ru) || {};
  return collection(
    (layer?.airports ?? []).map(([code, fullName, lon, lat, size, closed]) => {
      const name = russian[code] ?? fullName.replace(/( International)? Airport\b/, "");
      return feature({ type: "Point", coordinates: [lon, lat] }, { code, name, size, closed });
    }),
  );
}

export function lineFeature(points: LonLat[], properties: object): Feature {
  return feature({ type: "MultiLineString", coordinates: outsidePolarCaps(points) }, properties);
}

export function ringFeatures(centre: LonLat): FeatureCollection {
  return collection(
    RING_RADII.flatMap((radius) => {
      const km = radius * KM_PER_UNIT[units.value];
      const line = ring(centre, km);
      const minzoom = Math.floor(Math.log2(RING_SCALE / km));
      return [
        lineFeature(line, { minzoom }),
        feature({ type: "Point", coordinates: line[15] ?? centre }, { minzoom, label: formatDistance(km) }),
      ];
    }),
  );
}
