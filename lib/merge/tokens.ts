import type { Budget } from "./budget";
import { cutText, LONGEST_MATCH, UNSPACED } from "./characters";

import { splitTail } from "./line-ends";
import type { Lines } from "./lines";
import { isFlowing, LIST_MARKER, MARGIN } from "./markdown";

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
  inCodeSpan: boolean;
}

const CLOSERS = String.raw`"'”’»)\]*_~」』）》】`;
const WIDE_STOPS = "。！？｡";
const WORD = new RegExp(
  [
    `[ \\t]{1,${LONGEST_MATCH}}`,
    `[${WIDE_STOPS}]{1,9}[${CLOSERS}]{0,9}`,
    `[${UNSPACED}]`,
    `[^ \\t${WIDE_STOPS}${UNSPACED}]{1,${LONGEST_MATCH}}`,
  ].join("|"),
  "uy",
);
const SENTENCE_END = new RegExp(`[.!?${WIDE_STOPS}।؟։።។။][${CLOSERS}]{0,9}(?:\\[\\^\\w+\\])?$`);
const ABBREVIATION =
  /^\W*(?:\p{L}|(?:\p{L}{1,2}\.)+\p{L}|mrs?|ms|dr|prof|st|jr|sr|vs|etc|cf|al|fig|no|vol|pp|approx|inc|ltd|co|dept|jan|feb|aug|sept?|oct|nov|dec)\.\W*$|\.\.\W*$/iu;
/** Unpunctuated lines shorter than this were ended on purpose. */
const SHORT_LINE = 40;

export function endsSentence(word: string): boolean {
  // Most words end in a letter, and this runs for each.
  const last = word.charCodeAt(word.length - 1);
  if (last >= 97 && last <= 122) return false;
  const ending = word.slice(-24);
  return SENTENCE_END.test(ending) && !ABBREVIATION.test(ending);
}

export function lineEndsSentence(line: string): boolean {
  const text = line.trimEnd();
  return endsSentence(text.slice(text.lastIndexOf(" ") + 1));
}

export function holdsSentenceEnd(line: string): boolean {
  return /[.!?]["'”’)*_]?\s|[。！？]/.test(line);
}

export function endsLine(token: Token | undefined): boolean {
  return token?.kind !== "word" && token?.kind !== "marker";
}

export const opensAt = (tokens: Token[], position: number) => tokens[position]?.opens ?? true;
export const lineCount = (tokens: Token[]) => tokens.filter(endsLine).length;

export function textOf(tokens: Token[]): string {
  return tokens.map((token, index) => (index ? token.gap : "") + token.text).join("");
}

const rowKey = (row: string) =>
  row
    .replace(/[ \t]+/g, " ")
    .replace(/ ?\| ?/g, "|")
    .replace(/-{3,}/g, "---");

/** Gives nothing if the lines hold more words than the budget has left. */
export function tokenize({ texts, kinds }: Pick<Lines, "texts" | "kinds">, budget: Budget): Token[] | undefined {
  const tokens: Token[] = [];
  const punctuated = texts.some(holdsSentenceEnd);
  let [gap, opens, inCodeSpan] = ["", true, false];
  const add = (kind: Token["kind"], text: string, key = text) => {
    tokens.push({ kind, text, key, gap, opens, inCodeSpan });
    if (kind !== "word") inCodeSpan = false;
    else if (text.includes("`") && (text.match(/`+/g)?.length ?? 0) % 2) inCodeSpan = !inCodeSpan;
    opens = kind === "word" ? !inCodeSpan && endsSentence(text) : kind !== "marker";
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
