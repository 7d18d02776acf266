import { Lexer, type Token } from "marked";

/** More text can still change the last blocks: a list, a blank line and one more item are a single list. */
const OPEN_BLOCKS = 3;

/** Splits Markdown into blocks. Given a text that has only grown, it reads just the end again. */
export function blockReader(): (text: string) => Token[] {
  let closed: Token[] = [];
  let closedText = "";
  return (text) => {
    if (!text.startsWith(closedText)) [closed, closedText] = [[], ""];
    const rest = Lexer.lex(text.slice(closedText.length), { gfm: true, breaks: true });
    const blocks = [...closed, ...rest];
    const closing = rest.slice(0, -OPEN_BLOCKS);
    closed.push(...closing);
    closedText += closing.map(({ raw }) => raw).join("");
    return blocks;
  };
}
