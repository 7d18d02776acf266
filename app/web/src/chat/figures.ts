/** Carries figures through the Markdown parser, which keeps no offsets, as placeholders in private-use characters. */
import type { Figure } from "../api/types";

const RESERVED = /[\ue000\ue001]/;
const PLACEHOLDER = /\ue000(\d+)\ue001/;

export function withPlaceholders(text: string, figures: Figure[]): string {
  if (!figures.length) return text;
  // The server counts code points, not UTF-16 units.
  const characters = Array.from(text, (character) => (RESERVED.test(character) ? "\ufffd" : character));
  figures.forEach(({ start, end, text: spelling }, index) => {
    if (start >= end || characters.slice(start, end).join("") !== spelling) return;
    characters.fill("", start, end);
    characters[start] = `\ue000${index}\ue001`;
  });
  return characters.join("");
}

export function splitAtFigures(text: string, figures: Figure[]): (string | Figure)[] {
  return text.split(PLACEHOLDER).map((part, at) => (at % 2 && figures[Number(part)]) || part);
}

export function withoutPlaceholders(text: string, figures: Figure[]): string {
  return splitAtFigures(text, figures)
    .map((part) => (typeof part === "string" ? part : part.text))
    .join("");
}
