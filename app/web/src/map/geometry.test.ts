import { expect, test } from "vitest";
import { frame, nearestCopy, ring, unwrap } from "./geometry";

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

test("points across 180° are framed tightly, whichever comes first", () => {
  expect(
    frame([
      [177, 64],
      [-165, 60],
    ]),
  ).toEqual([177, 60, 195, 64]);
  expect(
    frame([
      [-165, 60],
      [177, 64],
    ]),
  ).toEqual([177, 60, 195, 64]);
});

test("points across the prime meridian are framed the ordinary way", () => {
  expect(
    frame([
      [37, 55],
      [-74, 40],
      [0, 51],
    ]),
  ).toEqual([-74, 40, 37, 55]);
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
