import type { Route } from "../api/types";
import { formatBearing, formatDistance, placeName } from "../format";
import { selectAirport } from "../state/workspace";
import { common } from "../ui/strings";
import "./itinerary.css";

/** A route's stops, each with the leg that reaches it. */
export function Itinerary({ route }: { route: Route }) {
  return (
    <ol class="itinerary">
      <li class="muted">{common.aircraft}</li>
      {route.airports.map((airport, at) => {
        const leg = route.legs[at];
        return (
          <li key={at}>
            <button type="button" class="code" onClick={() => selectAirport(airport.code)}>
              {airport.code}
            </button>
            <span class="truncate" title={placeName(airport)}>
              {placeName(airport)}
            </span>
            {airport.status === "closed" && <span class="badge danger">{common.closed}</span>}
            {leg && (
              <span class="leg">
                <span class="muted">{formatBearing(leg.bearing_deg)}</span> {formatDistance(leg.distance_km)}
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
