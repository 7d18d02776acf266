import { type ComponentChildren, isValidElement, toChildArray } from "preact";
import { expect, test, vi } from "vitest";
import type { Figure } from "../api/types";
import { blockReader } from "./blocks";
import { withPlaceholders } from "./figures";
import { render } from "./Markdown";
import { disguiseSigns } from "./signs";

vi.mock("../state/preferences", () => ({ language: { value: "en" } }));
vi.mock("./CodeBlock", () => ({ CodeBlock: () => null }));

const TAGS = ["strong", "em", "del", "br", "blockquote"];

/** The text that is drawn, with the tags that matter here and figures in braces. */
function written(children: ComponentChildren): string {
  const parts = toChildArray(children).map((child) => {
    if (!isValidElement(child)) return String(child);
    const props = child.props as { children?: ComponentChildren; figure?: Figure; text?: string; value?: number };
    if (props.figure) return `{${props.figure.text}}`;
    const inner = props.text ?? written(props.children);
    if (child.type === "li") return `[${props.value ?? ""}]${inner}`;
    return TAGS.includes(child.type as string) ? `<${child.type}>${inner}` : inner;
  });
  return parts.join("");
}

function shown(text: string, figures: Figure[] = []): string | undefined {
  const blocks = blockReader()(disguiseSigns(withPlaceholders(text, figures)));
  return blocks?.map((block) => written(render(block, figures))).join("");
}

const figuresOf = (text: string) =>
  Array.from(text.matchAll(/\d+/g), ({ 0: found, index }) => ({
    text: found,
    start: index,
    end: index + found.length,
    source: null,
  }));

test.each([
  "40~50 min, buffer 10~15",
  "~40 min or ~50 min",
  "2*3*4",
  "(120-70)*2 and 3*(4+1)",
  "2**3 + 4**2",
  "speed*time*1.1",
  ">5 km",
  "$13 or $20, 5$-10$, from $5 to 6$",
  "[1]: 20min",
  String.raw`$\int_0^1 x$`,
  "| a |\n| - |\n| 1 | 2 |",
])("%s is shown as written", (text) => {
  expect(shown(text)).toBe(text);
  expect(shown(text, figuresOf(text))).toBe(text.replace(/\d+/g, "{$&}"));
});

test.each([
  ["**2*3** = *6*, ~~7~~", "<strong>2*3 = <em>6, <del>7"],
  ["**20**min", "<strong>20min"],
  ["> 5 km", "<blockquote>5 km"],
  ["`2*3~4`\n\n```\n2*3 $a$\n```", "2*3~42*3 $a$"],
  ["1. a\n3. b\n7. c", "[1]a[3]b[7]c"],
  ["0. a\n1. b", "[0]a[1]b"],
  ["1. a\n1. b", "[]a[]b"],
  ["| a |\n| - |\n| 1<br>2<BR />3 |", "a1<br>2<br>3"],
  [String.raw`So $120 - 70 = 50$ and \(2 \times 3 \approx 6\,\text{km}\)`, "So 120 - 70 = 50 and 2 × 3 ≈ 6 km"],
  [String.raw`$$\frac{1{,}200}{270 + 5} \cdot 90^\circ$$`, "1,200/(270 + 5) · 90°"],
  [String.raw`$1\frac{1}{2}$, $\sqrt{3^2 + 4^{2}}$`, "1(1/2), √(3² + 4²)"],
  ["\\[\nt = \\frac{d}{v}\n\\]", "t = d/v"],
  [String.raw`\[1\]`, "[1]"],
])("%s", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test("a figure in a link's text or in a formula keeps its mark", () => {
  const text = String.raw`[34 km](https://example.org) is $17 \times 2$`;
  expect(shown(text, figuresOf(text))).toBe("{34} km ↗ is {17} × {2}");
});

test.each([
  ["lists", `${"- ".repeat(1000)}x`],
  ["numbered lists", `${"1. ".repeat(1000)}x`],
  ["quotes", `${"> ".repeat(1000)}x`],
  ["emphasis", `${"*a _a ".repeat(500)}x${" a_ a*".repeat(500)}`],
  ["a ragged table", `${"|a".repeat(500)}|\n${"|-".repeat(500)}|\n${"|x\n".repeat(500)}`],
])("%s past all reason is left to plain text", (_, text) => {
  expect(shown(text)).toBeUndefined();
});
