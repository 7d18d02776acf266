/** The page's state as GeoJSON for the overlay's sources. */
import type { Feature, FeatureCollection, Geometry } from "geojson";
import type { Schemas } from "../api/types";
import { formatDistance, KM_PER_UNIT } from "../format";
import type { Drawing } from "../state/drawing";
import { units } from "../state/preferences";
import { type LonLat, ring, unwrap } from "./geometry";

const RING_RADII = [25, 50, 100, 250, 500, 1000];
/** A ring of radius r shows from zoom log2(this / r), where it is wide enough to read. */
const RING_SCALE = 2400;

const collection = (features: Feature[]): FeatureCollection => ({ type: "FeatureCollection", features });
const feature = (geometry: Geometry, properties: object): Feature => ({ type: "Feature", geometry, properties });

export function airportFeatures(rows: Schemas["MapAirports"]["airports"]): FeatureCollection {
  return collection(
    rows.map(([code, fullName, lon, lat, size, closed]) => {
      const name = fullName.replace(/( International)? Airport\b/, "");
      return feature({ type: "Point", coordinates: [lon, lat] }, { code, name, size, closed });
    }),
  );
}

export function routeFeatures(drawing: Drawing | null): FeatureCollection {
  if (!drawing?.route) return collection([]);
  const coordinates = unwrap(drawing.route.geometry);
  return collection([feature({ type: "LineString", coordinates }, { proposed: drawing.proposed ?? false })]);
}

export function ringFeatures(centre: LonLat): FeatureCollection {
  return collection(
    RING_RADII.flatMap((radius) => {
      const km = radius * KM_PER_UNIT[units.value];
      const line = ring(centre, km);
      const minzoom = Math.floor(Math.log2(RING_SCALE / km));
      return [
        feature({ type: "LineString", coordinates: line }, { minzoom }),
        feature({ type: "Point", coordinates: line[15] ?? centre }, { minzoom, label: formatDistance(km) }),
      ];
    }),
  );
}
