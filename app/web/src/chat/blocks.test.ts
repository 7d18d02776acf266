import { expect, test } from "vitest";
import { blockReader } from "./blocks";

const TEXT =
  "# Title\n\nOne **two**\nthree\n\n- a\n\n- b\n\n| x | y |\n| - | - |\n| 1 | 2 |\n\n```\nq\n\nr\n```\n\n1. end\n";

test("a text read as it grows gives the same blocks as one read whole", () => {
  const read = blockReader();
  for (let end = 0; end <= TEXT.length; end++) {
    expect(read(TEXT.slice(0, end))).toEqual(blockReader()(TEXT.slice(0, end)));
  }
});

test("a replaced draft keeps nothing of the old one", () => {
  const read = blockReader();
  read(TEXT);
  expect(read("Other")?.map(({ raw }) => raw)).toEqual(["Other"]);
});
