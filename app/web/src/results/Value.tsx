import type { Cell, Measure } from "../api/types";
import { selectAirport } from "../state/workspace";
import { cellText, clockOf, UNKNOWN } from "./cells";
import { t } from "./strings";

export function Value({ cell, measure }: { cell: Cell; measure: Measure }) {
  if (cell === null) {
    return (
      <span class="muted" role="img" aria-label={t.unknown} title={t.unknown}>
        {UNKNOWN}
      </span>
    );
  }
  if (measure === "code" && typeof cell === "string") {
    return (
      <button type="button" class="code" onClick={() => selectAirport(cell)}>
        {cell}
      </button>
    );
  }
  const clock = clockOf(cell, measure);
  if (!clock) return <>{cellText(cell, measure)}</>;
  const [day, hour] = clock[0].split(/ (?=\d+:\d\d)/);
  return (
    <time dateTime={String(cell)}>
      <span>{day}</span> <span>{hour}</span> <small>{clock[1]}</small>
    </time>
  );
}
