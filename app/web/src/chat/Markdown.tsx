/** Model text becomes elements of our own choosing and text nodes. No string is ever parsed as HTML in the page. */
import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, Fragment, h } from "preact";
import { useMemo } from "preact/hooks";
import type { Figure } from "../api/types";
import { blockReader } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { FigureMark } from "./FigureMark";
import { splitAtFigures, withoutPlaceholders, withPlaceholders } from "./figures";

const NO_FIGURES: Figure[] = [];
const WRAPPERS = { paragraph: "p", strong: "strong", em: "em", del: "del", blockquote: "blockquote", list_item: "li" };
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": "\u00a0" };

export function Markdown({ text, figures = NO_FIGURES }: { text: string; figures?: Figure[] }) {
  const read = useMemo(blockReader, []);
  const blocks = useMemo(() => read(withPlaceholders(text, figures)), [text, figures]);
  // Preact skips an element that it has seen before, so while an answer streams only its end is drawn again.
  const drawn = useMemo(() => new WeakMap<Token, ComponentChildren>(), [figures]);
  for (const block of blocks)
    if (!drawn.has(block)) drawn.set(block, h(Fragment, null, render(block as MarkedToken, figures)));
  return <div class="markdown">{blocks.map((block) => drawn.get(block))}</div>;
}

function render(token: MarkedToken, figures: Figure[]): ComponentChildren {
  const all = (tokens: Token[]) => tokens.map((child) => render(child as MarkedToken, figures));
  const marked = (text: string) =>
    splitAtFigures(text, figures).map((part) => (typeof part === "string" ? part : h(FigureMark, { figure: part })));

  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "br":
    case "hr":
      return h(token.type, null);
    case "paragraph":
    case "strong":
    case "em":
    case "del":
    case "blockquote":
    case "list_item":
      return h(WRAPPERS[token.type], null, all(token.tokens));
    case "heading":
      return <h3>{all(token.tokens)}</h3>;
    case "list":
      return token.ordered ? <ol start={token.start || 1}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "code":
      return <CodeBlock text={withoutPlaceholders(token.text, figures)} />;
    case "codespan":
      return <code>{marked(token.text)}</code>;
    case "table":
      return table(token, all);
    case "link":
      return link(withoutPlaceholders(token.href, figures), withoutPlaceholders(token.text, figures));
    case "escape":
      return token.text;
    case "text":
      return token.tokens
        ? all(token.tokens)
        : marked(token.text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity));
    default:
      // HTML and images are shown as the text they are.
      return marked(token.raw);
  }
}

function link(href: string, text: string): ComponentChildren {
  if (!/^https?:\/\//i.test(href)) return text;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {text}
    </a>
  );
}

function table({ header, rows }: Tokens.Table, all: (tokens: Token[]) => ComponentChildren): ComponentChildren {
  const row = (cells: Tokens.TableCell[]) =>
    h("tr", null, ...cells.map((cell) => h(cell.header ? "th" : "td", { class: cell.align }, all(cell.tokens))));
  return (
    <div class="table-scroll" tabIndex={0}>
      <table class="table">
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}
