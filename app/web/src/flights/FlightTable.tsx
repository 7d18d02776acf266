import type { ComponentChildren } from "preact";
import type { Flight } from "../api/types";
import { formatMinutes, formatOffset, formatWallClock } from "../format";
import { t } from "./strings";

interface Props {
  flights: Flight[];
  actions?: (flight: Flight) => ComponentChildren;
}

export function FlightTable({ flights, actions }: Props) {
  return (
    <div class="table-scroll" tabIndex={0}>
      <table class="table flights">
        <thead>
          <tr>
            <th>{t.flight}</th>
            <th>{t.to}</th>
            <th>{t.departure}</th>
            <th class="right">{t.travel}</th>
            <th class="right">{t.buffer}</th>
            <th class="right">{t.spare}</th>
            {actions && (
              <th>
                <span class="visually-hidden">{t.actions}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {flights.map((flight) => (
            <tr key={flight.flight_number}>
              <td class="number">
                <strong>{flight.flight_number}</strong> {flight.demo && <span class="badge">{t.demo}</span>}
              </td>
              <td class="airport">
                <span class="code">{flight.to}</span>
              </td>
              <td class="departure">
                <Departure flight={flight} />
              </td>
              <td class="right" data-label={t.travel}>
                {formatMinutes(flight.travel_minutes)}
              </td>
              <td class="right" data-label={t.buffer}>
                {formatMinutes(flight.buffer_minutes)}
              </td>
              <td class="right" data-label={t.spare}>
                <Spare flight={flight} />
              </td>
              {actions && <td class="actions">{actions(flight)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Departure({ flight: { departure_at, departure_in_minutes } }: { flight: Flight }) {
  if (!departure_at) return <>{t.in(formatMinutes(departure_in_minutes))}</>;
  return (
    <>
      {formatWallClock(departure_at)} <small>{formatOffset(departure_at)}</small>
    </>
  );
}

function Spare({ flight: { departure_in_minutes, travel_minutes, buffer_minutes } }: { flight: Flight }) {
  const spare = departure_in_minutes - travel_minutes - buffer_minutes;
  if (departure_in_minutes < 0) return <span class="muted">{t.departed}</span>;
  return spare < 0 ? (
    <span class="badge danger">{t.short(formatMinutes(-spare))}</span>
  ) : (
    <span>{formatMinutes(spare)}</span>
  );
}
