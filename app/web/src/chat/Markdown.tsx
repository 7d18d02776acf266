/** Model text becomes elements of our own choosing and text nodes. No string is ever parsed as HTML in the page. */
import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, Fragment, h } from "preact";
import { useMemo } from "preact/hooks";
import type { Figure } from "../api/types";
import { blockReader } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { FigureMark } from "./FigureMark";
import { splitAtFigures, withoutPlaceholders, withPlaceholders } from "./figures";
import { disguiseSigns, restoreSigns } from "./signs";

const NO_FIGURES: Figure[] = [];
const WRAPPERS = { paragraph: "p", strong: "strong", em: "em", del: "del", blockquote: "blockquote" };
const ENTITIES = new Map(
  Object.entries({
    ...{ amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0", deg: "°", times: "×", minus: "−", plusmn: "±" },
    ...{ ndash: "–", mdash: "—", rarr: "→", le: "≤", ge: "≥", asymp: "≈" },
  }),
);
const LINE_BREAK = /<br\s*\/?>/i;

type Part = MarkedToken | { type: "maths"; raw: string; text: string };

export function Markdown({ text, figures = NO_FIGURES }: { text: string; figures?: Figure[] }) {
  const read = useMemo(blockReader, []);
  const source = useMemo(() => disguiseSigns(withPlaceholders(text, figures)), [text, figures]);
  const blocks = useMemo(() => read(source), [source]);
  // Preact skips an element that it has seen before, so while an answer streams only its end is drawn again.
  const drawn = useMemo(() => new WeakMap<Token, ComponentChildren>(), [figures]);
  if (!blocks) return <div class="markdown">{plain(source, figures)}</div>;
  for (const block of blocks) if (!drawn.has(block)) drawn.set(block, h(Fragment, null, render(block, figures)));
  return <div class="markdown">{blocks.map((block) => drawn.get(block))}</div>;
}

const marked = (text: string, figures: Figure[]) =>
  splitAtFigures(restoreSigns(text), figures).map((part) =>
    typeof part === "string" ? part : h(FigureMark, { figure: part }),
  );
const unmarked = (text: string, figures: Figure[]) => withoutPlaceholders(restoreSigns(text), figures);
const plain = (text: string, figures: Figure[]) => <p class="plain">{marked(text, figures)}</p>;
const all = (tokens: Token[], figures: Figure[]) => tokens.map((token) => render(token, figures));
const decoded = (text: string) => text.replace(/&(\w+);/g, (entity, name) => ENTITIES.get(name) ?? entity);

export function render(given: Token, figures: Figure[]): ComponentChildren {
  const token = given as Part;
  switch (token.type) {
    case "space":
      return null;
    case "br":
    case "hr":
      return h(token.type, null);
    case "paragraph":
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(WRAPPERS[token.type], null, all(token.tokens, figures));
    case "heading":
      return <h3>{all(token.tokens, figures)}</h3>;
    case "list":
      return list(token, figures);
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "code":
      return <CodeBlock text={unmarked(token.text, figures)} />;
    case "codespan":
      return <code>{marked(token.text, figures)}</code>;
    case "table":
      return table(token, figures);
    case "link":
      return link(token, figures);
    case "escape":
    case "maths":
      return marked(token.text, figures);
    case "text":
      return token.tokens ? all(token.tokens, figures) : marked(decoded(token.text), figures);
    case "def":
      return plain(token.raw.trim(), figures);
    default:
      // HTML and images are shown as the text they are. A table's cell has no other way to break a line.
      return token.raw.split(LINE_BREAK).map((line, at) => [at > 0 && h("br", null), marked(line, figures)]);
  }
}

function list({ ordered, items }: Tokens.List, figures: Figure[]): ComponentChildren {
  const numbers = items.map(({ raw }) => Number.parseInt(raw, 10));
  // "1." on every line is Markdown's way to ask for counting.
  const counted = numbers.every((number) => number === 1);
  const drawn = items.map(({ raw, tokens }, at) => (
    <li
      key={at}
      value={ordered && !counted ? numbers[at] : undefined}
      class={/^\s*\+ +[\d\ue000]/.test(raw) ? "plus" : undefined}
    >
      {all(tokens, figures)}
    </li>
  ));
  if (!ordered) return <ul>{drawn}</ul>;
  const digits = String(numbers.reduce((most, number) => Math.max(most, number), items.length)).length;
  return <ol style={{ "--digits": digits }}>{drawn}</ol>;
}

function link(token: Tokens.Link, figures: Figure[]): ComponentChildren {
  const href = unmarked(token.href, figures);
  const words = marked(token.text, figures);
  if (!/^https?:\/\//i.test(href)) return words;
  const anchor = (content: ComponentChildren, label?: string) => (
    <a href={href} title={href} aria-label={label} target="_blank" rel="noopener noreferrer">
      {content}
    </a>
  );
  // A figure is a button, which cannot stand inside a link.
  const hasFigures = words.length > 1 && token.text !== token.href;
  return hasFigures ? [words, " ", anchor("↗", href)] : anchor(unmarked(token.text, figures));
}

function table({ header, rows, raw }: Tokens.Table, figures: Figure[]): ComponentChildren {
  // The parser drops the cells that a row has beyond the header's.
  const content = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").length;
  const kept = [header, ...rows].flat().reduce((sum, cell) => sum + content(cell.text), 0);
  if (kept < content(raw)) return plain(raw.trim(), figures);
  const row = (cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(cell.header ? "th" : "td", { class: cell.align }, all(cell.tokens, figures)))}</tr>
  );
  return (
    <div class="table-scroll" tabIndex={0}>
      <table class="table">
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}
