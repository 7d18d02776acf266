import { expect, test } from "vitest";
import { splitAtFigures, withoutPlaceholders, withPlaceholders } from "./figures";

const twenty = (start: number) => ({ text: "20", start, end: start + 2, source: null });

test("offsets count code points, so an emoji does not shift a figure", () => {
  const figures = [twenty(7)];
  const marked = withPlaceholders("🛫 20 → 20 min", figures);
  expect(splitAtFigures(marked, figures)).toEqual(["🛫 20 → ", figures[0], " min"]);
  expect(withoutPlaceholders(marked, figures)).toBe("🛫 20 → 20 min");
});

test("an answer cannot forge a figure's mark", () => {
  const figures = [twenty(0)];
  const parts = splitAtFigures(withPlaceholders("20 \ue0000\ue001", figures), figures);
  expect(parts.filter((part) => typeof part !== "string")).toHaveLength(1);
});

test("a figure that does not match its place leaves the text alone", () => {
  expect(withPlaceholders("in 35 min", [twenty(3)])).toBe("in 35 min");
});
