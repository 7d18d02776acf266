import { expect, test } from "vitest";
import { parseDegrees, parsePair } from "./degrees";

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
  ["555821N", 55.9725],
  ["S3356.5", -33.9417],
  ["55°58’21”N", 55.9725],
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

test.each([
  "55.9725, 37.4147",
  "55.9725 37.4147",
  "(55.9725,37.4147)",
  "55,9725 37,4147",
  "55,9725; 37,4147",
  "555821N 0372453E",
  "555821N0372453E",
  "N55°58.35' E037°24.88'",
  "55°58’21”N 37°24’53”E",
  "55°58′21″ с. ш. 37°24′53″ в. д.",
])("%s is a pair", (text) => {
  expect(parsePair(text)?.lat).toBeCloseTo(55.9725, 3);
  expect(parsePair(text)?.lon).toBeCloseTo(37.4147, 3);
});

test.each(["55,7", "55 42", "55 58 21 37 24", "95.1, 37.6", "SVO"])("%j is no sure pair", (text) =>
  expect(parsePair(text)).toBeNull(),
);
