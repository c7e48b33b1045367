import type { Budget } from "./budget";
import { cutText, LONGEST_MATCH, UNSPACED } from "./characters";
import { ADDRESS, awaitedAfter, strayMarks } from "./inline-code";
import { splitTail } from "./line-ends";
import type { Lines } from "./lines";
import { isFlowing, LIST_MARKER, MARGIN, TABLE_DIVIDER } from "./markdown";
import { CLOSERS, endsSentence, holdsSentenceEnd, runsOn, WIDE_STOPS } from "./sentence-ends";

/** A word, a list marker, the end of a block, or a whole line that is never merged inside. */
export interface Token {
  kind: "word" | "marker" | "break" | "code" | "entry" | "heading" | "row";
  text: string;
  /** What it is compared by. Wrapping, table padding, bullet style and list numbering are left out. */
  key: string;
  /** The spaces, or the wrap, before it. */
  gap: string;
  /** Whether a sentence or a line of its own starts here. */
  opens: boolean;
  /** Whether it starts inside inline code, mathematics, an HTML tag or an address. */
  inCodeSpan: boolean;
}

const WORD = new RegExp(
  [
    `[ \\t]{1,${LONGEST_MATCH}}`,
    `[${WIDE_STOPS}]{1,9}[${CLOSERS}]{0,9}`,
    `[${UNSPACED}]`,
    `[^ \\t${WIDE_STOPS}${UNSPACED}]{1,${LONGEST_MATCH}}`,
  ].join("|"),
  "uy",
);
/** Unpunctuated lines shorter than this were ended on purpose. */
const SHORT_LINE = 40;

export function endsLine(token: Token | undefined): boolean {
  return token?.kind !== "word" && token?.kind !== "marker";
}

export const opensAt = (tokens: Token[], position: number) => tokens[position]?.opens ?? true;
export const lineCount = (tokens: Token[]) => tokens.filter(endsLine).length;

export function textOf(tokens: Token[]): string {
  return tokens.map((token, index) => (index ? token.gap : "") + token.text).join("");
}

function rowKey(row: string): string {
  const unpadded = row.replace(/[ \t]+/g, " ").replace(/ ?\| ?/g, "|");
  return TABLE_DIVIDER.test(row) ? unpadded.replace(/-+/g, "-") : unpadded;
}

/** Gives nothing if the lines hold more words than the budget has left. */
export function tokenize({ texts, kinds }: Pick<Lines, "texts" | "kinds">, budget: Budget): Token[] | undefined {
  const tokens: Token[] = [];
  const punctuated = texts.some(holdsSentenceEnd);
  let [gap, opens, awaited, first] = ["", true, "", ""];
  let stray: string[] = [];
  const add = (kind: Token["kind"], text: string, key = text) => {
    const previous = opens && kind === "word" ? tokens.at(-1) : undefined;
    if (previous?.kind === "word" && endsSentence(previous.text))
      opens = !runsOn({ first, before: tokens.at(-2)?.text ?? "", stop: previous.text, next: text });
    if (opens || tokens.at(-1)?.kind === "marker") first = text;
    if (kind !== "word" || (awaited === ADDRESS && gap)) awaited = "";
    // In code, spaces count.
    if (awaited.startsWith("`") && gap !== " " && !gap.includes("\n")) key = `${gap}\n${text}`;
    tokens.push({ kind, text, key, gap, opens, inCodeSpan: !!awaited });
    if (kind === "word") awaited = awaitedAfter(text, awaited, stray);
    opens = kind === "word" ? (!awaited || awaited === ADDRESS) && endsSentence(text) : kind !== "marker";
    gap = "";
  };

  for (let index = 0; index < texts.length; index++) {
    const [line = "", kind = "blank"] = [texts[index], kinds[index]];
    if (--budget.left < 0) return undefined;
    if (!isFlowing(kind)) {
      if (kind === "blank") add("break", line, `${line.trim()}\n`);
      else add(kind, line, kind === "row" ? rowKey(line) : line);
      continue;
    }
    if (kind !== "wrapped") {
      let end = index + 1;
      while (kinds[end] === "wrapped") end++;
      stray = strayMarks(texts.slice(index, end).join(""));
    }
    const [content, ending] = splitTail(line, " \t\n");
    let lead = MARGIN.exec(content)?.[0] ?? "";
    if (kind === "item") lead += LIST_MARKER.exec(line.slice(lead.length))?.[0] ?? "";
    if (kind === "wrapped" && index > 0) gap += lead;
    else if (lead) add("marker", lead, lead.replace(/\d+/, "1").replace(/[*+]/, "-"));

    const pieces = cutText(content.slice(lead.length), WORD, budget.left * 2);
    if (!pieces) {
      budget.left = 0;
      return undefined;
    }
    const count = tokens.length;
    for (const piece of pieces) {
      if (piece === " " || /^[ \t]+$/.test(piece)) gap += piece;
      else add("word", piece);
    }
    budget.left -= tokens.length - count;
    if (kinds[index + 1] === "wrapped") {
      gap += ending;
      opens ||= !punctuated && line.length < SHORT_LINE;
    } else add("break", ending, ending.endsWith("  \n") ? ending : "\n");
  }
  return tokens;
}
