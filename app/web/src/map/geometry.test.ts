import { expect, test } from "vitest";
import { globeView, nearestCopy, outsidePolarCaps, ring, unwrap } from "./geometry";

test("a line across 180° goes the short way, in either direction", () => {
  expect(
    unwrap([
      [170, 60],
      [179, 61],
      [-175, 62],
    ]),
  ).toEqual([
    [170, 60],
    [179, 61],
    [185, 62],
  ]);
  expect(
    unwrap([
      [-175, 62],
      [170, 60],
    ]),
  ).toEqual([
    [-175, 62],
    [-190, 60],
  ]);
});

test("a place on a repeated copy of the world is the same place", () => {
  expect(nearestCopy(397.6, 0)).toBeCloseTo(37.6);
  expect(nearestCopy(-322.4, 0)).toBeCloseTo(37.6);
});

test("a ring of 111.195 km at the equator is one degree each way", () => {
  const [north, east] = [0, 30].map((step) => ring([10, 0], 111.195)[step]);
  expect(north).toEqual([expect.closeTo(10), expect.closeTo(1)]);
  expect(east).toEqual([expect.closeTo(11), expect.closeTo(0)]);
});

test("a line is cut where it enters a polar cap", () => {
  const line = [80, 84, 88, 84, 80].map((lat, at): [number, number] => [at < 3 ? -150 : 25, lat]);
  expect(outsidePolarCaps(line)).toEqual([line.slice(0, 2), line.slice(3)]);
});

test("the globe is viewed from between the ends, also across 180°", () => {
  const near = globeView(
    [
      [170, 10],
      [-170, -10],
    ],
    300,
    300,
    700,
  );
  const far = globeView(
    [
      [150, 10],
      [-150, -10],
    ],
    300,
    300,
    700,
  );
  expect(Math.abs(near.center[0])).toBeCloseTo(180, 0);
  expect(near.center[1]).toBeCloseTo(0, 0);
  expect(near.zoom - far.zoom).toBeGreaterThan(1);
});
