import type { ComponentChildren } from "preact";
import type { Flight, Schemas } from "../api/types";
import { formatMinutes, formatOffset, formatWallClock } from "../format";
import { t } from "./strings";

type Row = Schemas["FlightRow"] & Partial<Flight>;

interface Props<R> {
  flights: R[];
  /** Stored flights have a countdown, which the rows of a file do not. */
  live?: boolean;
  actions?: (flight: R) => ComponentChildren;
}

export function FlightTable<R extends Row>({ flights, live, actions }: Props<R>) {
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
            {live && <th class="right">{t.spare}</th>}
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
              {live && (
                <td class="right" data-label={t.spare}>
                  <Spare flight={flight} />
                </td>
              )}
              {actions && <td class="actions">{actions(flight)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Departure({ flight: { departure_at, departure_in_minutes = 0 } }: { flight: Row }) {
  if (!departure_at) return <>{t.in(formatMinutes(departure_in_minutes))}</>;
  return (
    <>
      {formatWallClock(departure_at)} <small>{formatOffset(departure_at)}</small>
    </>
  );
}

function Spare({ flight: { departure_in_minutes = 0, travel_minutes, buffer_minutes } }: { flight: Row }) {
  const spare = departure_in_minutes - travel_minutes - buffer_minutes;
  if (departure_in_minutes < 0) return <span class="muted">{t.departed}</span>;
  return spare < 0 ? (
    <span class="badge danger">{t.short(formatMinutes(-spare))}</span>
  ) : (
    <span>{formatMinutes(spare)}</span>
  );
}
