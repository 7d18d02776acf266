import { Lexer, type Token } from "marked";
import { texExtension } from "./tex";

/** More text can still change the last blocks: a list, a blank line and one more item are a single list. */
const OPEN_BLOCKS = 3;
const MAX_DEPTH = 16;
/** Paragraphs, items and cells. A few kilobytes of ragged table can ask for a million. */
const MAX_PARTS = 20_000;

/** Throws on a text that would overflow the stack or freeze the page. */
class BoundedLexer extends Lexer {
  private depth = 0;
  private parts = 0;

  private nested<T>(read: () => T): T {
    if (++this.depth > MAX_DEPTH) throw new RangeError("nested too deeply");
    const tokens = read();
    this.depth--;
    return tokens;
  }

  // biome-ignore lint/suspicious/noExplicitAny: the overloads differ only in the type of the list they pass through.
  override blockTokens(source: string, tokens?: any, clipped?: boolean): any {
    return this.nested(() => super.blockTokens(source, tokens, clipped));
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    return this.nested(() => super.inlineTokens(source, tokens));
  }

  override inline(source: string, tokens?: Token[]): Token[] {
    if (++this.parts > MAX_PARTS) throw new RangeError("too many parts");
    return super.inline(source, tokens);
  }
}

function lex(text: string): Token[] | null {
  try {
    return new BoundedLexer({ gfm: true, breaks: true, extensions: texExtension }).lex(text);
  } catch {
    return null;
  }
}

/**
 * Splits Markdown into blocks, or gives null if it can only be shown as plain text.
 * Given a text that has only grown, it reads just the end again.
 */
export function blockReader(): (text: string) => Token[] | null {
  let closed: Token[] = [];
  let closedText = "";
  return (text) => {
    if (!text.startsWith(closedText)) [closed, closedText] = [[], ""];
    const rest = lex(text.slice(closedText.length));
    if (!rest) return null;
    const blocks = [...closed, ...rest];
    const closing = rest.slice(0, -OPEN_BLOCKS);
    closed = closed.concat(closing);
    closedText += closing.map(({ raw }) => raw).join("");
    return blocks;
  };
}
