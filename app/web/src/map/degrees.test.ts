import { expect, test } from "vitest";
import { parseDegrees } from "./degrees";

test.each([
  ["55.7", 55.7],
  [" 55,7 ", 55.7],
  ["−33.9", -33.9],
  ["33.9 s", -33.9],
  ["N55.7", 55.7],
  ["55°42′", 55.7],
  [`55°42'36"N`, 55.71],
  ["55 42 36 с. ш.", 55.71],
  ["0°30′ ю.ш.", -0.5],
  ["0", 0],
])("the latitude %s is %d", (text, degrees) => {
  expect(parseDegrees(text, "lat")).toBeCloseTo(degrees);
});

test.each(["", "north", "91", "55°60′", "37.6 E", "-55 N", "55.7 37.6", "55.7, 37.6", "1e1"])(
  "%j is no latitude",
  (text) => expect(parseDegrees(text, "lat")).toBeNull(),
);

test("a longitude has its own sides and range", () => {
  expect(parseDegrees("122.4 W", "lon")).toBe(-122.4);
  expect(parseDegrees("181", "lon")).toBeNull();
});
