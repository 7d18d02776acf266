/** Models write sums in TeX. The simple ones become ordinary text; any other is shown as written. */
import type { MarkedOptions, Token } from "marked";
import { restoreSigns } from "./signs";

const SYMBOLS = new Map(
  Object.entries({
    ...{ times: "×", cdot: "·", div: "÷", pm: "±", approx: "≈", sim: "~", ne: "≠", neq: "≠", lt: "<", gt: ">" },
    ...{ le: "≤", leq: "≤", ge: "≥", geq: "≥", to: "→", rightarrow: "→", leftarrow: "←", Rightarrow: "⇒" },
    ...{ circ: "°", degree: "°", prime: "′", ldots: "…", dots: "…", infty: "∞", implies: "⇒" },
    ...{ alpha: "α", beta: "β", theta: "θ", lambda: "λ", phi: "φ", varphi: "φ", pi: "π", Delta: "Δ" },
    ...{ sin: "sin", cos: "cos", tan: "tan", arcsin: "arcsin", arccos: "arccos", min: "min", max: "max" },
    ...{ quad: " ", qquad: " ", left: "", right: "", displaystyle: "" },
  }),
);
const MAX_NESTING = 8;
const MATHS =
  /^(?:\$\$([^$]{1,2000})\$\$|\\\[(.{1,2000}?)\\\]|\\\((.{1,2000}?)\\\)|\$([^$\n]{1,500})\$(?![\d\ue000]))/s;

const isOneTerm = (text: string) => /^[\p{L}\p{N}.,\ue000\ue001]+$/u.test(text.trim());
const grouped = (text: string) => (isOneTerm(text) ? text.trim() : `(${text.trim()})`);
const raised = (power: string) =>
  power === "°" ? power : /^\d+$/.test(power) ? power.replace(/\d/g, (at) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(+at)) : null;

export function texToText(tex: string): string | null {
  let text = tex
    .replace(/\\([a-zA-Z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/\\[,;: ]|\ue003/g, " ")
    .replace(/\\([%&#])|\{([,.:])\}|\\!/g, "$1$2");
  for (let round = 0; round < MAX_NESTING; round++) {
    text = text
      .replace(/\\(?:text|math)(?:rm|bf|it)?\{([^{}]*)\}|\\(?:boxed|operatorname)\{([^{}]*)\}/g, "$1$2")
      .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, (_, above, below, at, whole) => {
        // Beside a digit or under another sign, a bare fraction would read as a different number.
        const crowded =
          /[\d\ue001/÷^] *$/.test(whole.slice(0, at)) || /^(?: *[\d\ue000]|\^)/.test(whole.slice(at + _.length));
        const fraction = `${grouped(above)}/${grouped(below)}`;
        return crowded ? `(${fraction})` : fraction;
      })
      .replace(/\\sqrt\{([^{}]*)\}/g, (_, root) => `√${grouped(root)}`)
      .replace(/\^\{([^{}]*)\}/g, (_, power) => raised(power) ?? `^${grouped(power)}`)
      .replace(/_\{([^{}]*)\}/g, (_, index) => `_${grouped(index)}`);
  }
  text = text.replace(/\^(°|\d(?![\d.]))/g, (whole, power) => raised(power) ?? whole);
  return /[\\{}]/.test(text) ? null : text.replace(/\s+/g, " ").trim();
}

function readMaths(source: string, before: Token[]) {
  const [raw, display, bracketed, inline, dollars] = MATHS.exec(source) ?? [];
  if (!raw) return undefined;
  // Prices have dollars too ("$5 or 6$", "5$-6$"), and Markdown escapes brackets ("\[1\]").
  if (dollars && /[\d\ue001]$/.test(before.at(-1)?.raw ?? "")) return undefined;
  if (dollars && !/\\[a-zA-Z]/.test(dollars) && /^\s|\s$|[,;] |\p{L}{2}/u.test(dollars)) return undefined;
  if (bracketed && !/[\\=+^]/.test(bracketed)) return undefined;
  return { type: "maths", raw, text: texToText(display ?? bracketed ?? inline ?? dollars ?? "") ?? restoreSigns(raw) };
}

export const texExtension: MarkedOptions["extensions"] = {
  inline: [readMaths],
  startInline: [(source) => source.indexOf("$")],
  renderers: {},
  childTokens: {},
};
