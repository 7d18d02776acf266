/** A result's values come in the data's own units. These put them in the person's language and units. */
import type { Cell, Measure, Result } from "../api/types";
import {
  formatBearing,
  formatDistance,
  formatLength,
  formatMinutes,
  formatNumber,
  formatOffset,
  formatSpeed,
  formatWallClock,
  inUnits,
  unitName,
} from "../format";
import { wordsOf } from "../i18n";
import { language } from "../state/preferences";

export const UNKNOWN = "—";

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d/;
const OFFSET = /(Z|[+-]\d\d:\d\d)$/;
const FORMATS: Partial<Record<Measure, (value: number) => string>> = {
  distance: formatDistance,
  length: formatLength,
  speed: formatSpeed,
  bearing: formatBearing,
  minutes: formatMinutes,
};

const isScaled = (measure: Measure) => measure === "distance" || measure === "length" || measure === "speed";
export const isNumeric = (measure: Measure) => measure === "number" || measure in FORMATS;

/** A time as its own clock shows it, and that clock's offset. Null for anything else. */
export function clockOf(cell: Cell, measure: Measure): [string, string] | null {
  if (measure !== "time" || typeof cell !== "string" || !TIME.test(cell) || Number.isNaN(Date.parse(cell))) return null;
  return [formatWallClock(cell), OFFSET.test(cell) ? formatOffset(cell) : ""];
}

export function cellText(cell: Cell, measure: Measure): string {
  if (cell === null) return UNKNOWN;
  if (typeof cell === "object") return wordsOf(cell);
  if (typeof cell === "string") return clockOf(cell, measure)?.join(" ").trim() ?? cell;
  return FORMATS[measure]?.(cell) ?? (measure === "number" ? formatNumber(cell, 6) : String(cell));
}

/** Unknown values go last, whichever way the rest is sorted. */
export function sortedRows(rows: Result["rows"], at: number, measure: Measure, direction: 1 | -1): Result["rows"] {
  const collator = new Intl.Collator(language.value, { numeric: true });
  const keyOf = (cell: Cell = null) => {
    if (cell === null || typeof cell === "number") return cell;
    return clockOf(cell, measure) ? Date.parse(cell as string) : cellText(cell, measure);
  };
  const keyed = rows.map((row) => ({ row, key: keyOf(row.cells[at]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const bothNumbers = typeof a === "number" && typeof b === "number";
    return direction * (bothNumbers ? a - b : collator.compare(String(a), String(b)));
  });
  return keyed.map(({ row }) => row);
}

function csvField(cell: Cell, measure: Measure): string {
  if (cell === null) return "";
  if (typeof cell === "number") return String(isScaled(measure) ? Number(inUnits(cell, measure).toFixed(1)) : cell);
  // A spreadsheet would run a text that starts like a formula.
  const text = (typeof cell === "string" ? cell : wordsOf(cell)).replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Bare numbers, with their unit in the header, so that a spreadsheet can add them up. */
export function toCsv(columns: Result["columns"], rows: Result["rows"]): string {
  const header = columns.map(({ label, measure }) => {
    const unit = isScaled(measure) || measure === "minutes" ? ` (${unitName(measure)})` : "";
    return csvField(wordsOf(label) + unit, "text");
  });
  const lines = rows.map(({ cells }) => columns.map(({ measure }, at) => csvField(cells[at] ?? null, measure)));
  return [header, ...lines].map((fields) => `${fields.join(",")}\r\n`).join("");
}
