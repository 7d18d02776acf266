import { beforeEach, expect, test, vi } from "vitest";
import type { Cell, Measure, Result } from "../api/types";
import { language, units } from "../state/preferences";
import { cellText, sortedRows, toCsv } from "./cells";

vi.mock("../state/preferences", () => ({ language: {}, units: {}, timezone: {} }));

beforeEach(() => {
  language.value = "en";
  units.value = "km";
});

const rowsOf = (...rows: Cell[][]): Result["rows"] => rows.map((cells) => ({ cells, level: "info" }));
const column = (en: string, measure: Measure) => ({ label: { en, ru: en }, measure });

test.each<[Cell, Measure, string, string]>([
  [33.607, "distance", "33.6 km", "18,1 м. миль"],
  [3048, "length", "3,048 m", "10 000 фт"],
  [500, "speed", "500 km/h", "270 уз"],
  [359.7, "bearing", "000°", "000°"],
  [119.7, "minutes", "2 h", "2 ч"],
  [-75, "minutes", "−1 h 15 min", "−1 ч 15 мин"],
  [1.25, "number", "1.25", "1,25"],
  ["2031-03-14T09:30:00+05:30", "time", "14 Mar 2031, 09:30 UTC+5:30", "14 мар. 2031 г., 09:30 UTC+5:30"],
  ["2031-03-14T09:30:00", "time", "14 Mar 2031, 09:30", "14 мар. 2031 г., 09:30"],
  ["polar night", "time", "polar night", "polar night"],
  [{ en: "Kazan", ru: "Казань" }, "text", "Kazan", "Казань"],
  [null, "distance", "—", "—"],
])("%j as %s", (cell, measure, metricEnglish, nauticalRussian) => {
  const shown = () => cellText(cell, measure).replace(/\s/g, " ");
  expect(shown()).toBe(metricEnglish);
  language.value = "ru";
  units.value = "nm";
  expect(shown()).toBe(nauticalRussian);
});

test("numbers sort by size, times by their instant, and the unknown stays last", () => {
  const sorted = (measure: Measure, direction: 1 | -1, ...cells: Cell[]) =>
    sortedRows(rowsOf(...cells.map((cell) => [cell])), 0, measure, direction).map((row) => row.cells[0]);
  expect(sorted("distance", 1, null, 100, 9.5, -2)).toEqual([-2, 9.5, 100, null]);
  expect(sorted("distance", -1, null, 9.5, 100)).toEqual([100, 9.5, null]);
  const [sydney, london] = ["2031-03-14T09:00:00+11:00", "2031-03-14T01:00:00Z"];
  expect(sorted("time", 1, london, sydney)).toEqual([sydney, london]);
});

test("CSV has bare numbers in the person's units, and text that no spreadsheet runs", () => {
  units.value = "nm";
  const columns = [column("Name", "text"), column("Distance", "distance"), column("Spare", "minutes")];
  const rows = rowsOf(['=1+1, "x"', 1852, -5], ["Kazan", null]);
  expect(toCsv(columns, rows)).toBe(`Name,Distance (NM),Spare (min)\r\n"'=1+1, ""x""",1000,-5\r\nKazan,,\r\n`);
});
