import { UNSPACED } from "../characters";

const CLOSERS = String.raw`"'”’»)\]*_~」』）》】`;
export const WIDE_STOPS = "。！？｡";

/** Inline text that is read by a machine, and never cut: code, mathematics, an HTML tag or an address. */
export const SPAN = [
  "``(?:[^`]|`(?!`)){1,1000}``",
  "`[^`]{1,1000}`",
  String.raw`(?<!\w)\$[a-zA-Z\\({|][^$]{0,1000}\$`,
  "<[a-zA-Z][^<>]{0,1000}>",
  String.raw`\]\([^()]{0,2000}\)`,
  String.raw`:\/\/[^\s，。、）]{0,2000}[^\s，。、）.!?]`,
].join("|");

const STOP = String.raw`[.!?।؟։።។။][${CLOSERS}]{0,9}(?:\[\^\w{1,99}\])?`;
const WIDE_STOP = `[${WIDE_STOPS}]{1,9}[${CLOSERS}]{0,9}(?![\\p{M}\\u200d])`;
const POSSIBLE_END = new RegExp(`${SPAN}|(${STOP}(?=[ \\t\\n]))|(${WIDE_STOP})|(\\n)`, "gu");
const ANY_STOP = new RegExp(String.raw`${STOP}(?:\s|$)|[${WIDE_STOPS}]`, "u");
const SPACE = /(?:\r[ \t>]*|[ \t\n]){0,1000}/y;
/** A label such as "**Date:**", a tag, a picture or a template's directive. */
const OWN_LINE = /^(?:[*_]{0,2}\p{Lu}[\p{L} ]{0,20}[*_]{0,2}:[*_]{0,2}\s|<\/?[a-z]|\{[{%]|:::|!\[|\|)/u;
/** Unpunctuated lines shorter than this were ended on purpose. */
const SHORT_LINE = 40;

const INITIALS = String.raw`\p{LC}|(?:\p{L}{1,2}\.)+\p{L}`;
const TITLES = "mrs?|ms|dr|prof|st|jr|sr|gen|gov|sen|rev|capt|sgt|lt|mt|mme|sra";
const SHORTENINGS = "vs|etc|cf|al|approx|inc|ltd|co|corp|dept|bzw|vgl|ca";
const ABBREVIATION = new RegExp(
  String.raw`^[^\p{L}\p{N}]*(?:${INITIALS}|${TITLES}|${SHORTENINGS})\.[^\p{L}\p{N}]*$|\.\.[^\p{L}\p{N}]*$`,
  "iu",
);
/** Short words and abbreviations look alike, but "No. 5" and "Jan. 12" go on with a number. */
const BEFORE_NUMBER = /^\(?(?:nos?|nr|figs?|vol|pp|ch|sec|art|eq|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec)\.$/i;
/** German writes "am 3. Mai". */
const BEFORE_ORDINAL = /^(?:am|im|vom|zum|zur|de[mnrs]|das)$/i;

/** Whether the sentence so far goes on after its stop, given the start of what follows. */
function runsOn(sentence: string, next: string): boolean {
  const [stop = "", before = ""] = sentence.slice(-32).split(/\s+/).reverse();
  if (ABBREVIATION.test(stop)) return true;
  // A small letter says nothing in the text of someone who uses no capitals, or in a name such as iOS.
  if (/^\p{Ll}+(?![\p{L}\p{N}])/u.test(next) && /^\P{L}{0,4}\p{Lu}/u.test(sentence)) return true;
  return (/^\d/.test(next) && BEFORE_NUMBER.test(stop)) || (/^\d\d?\.$/.test(stop) && BEFORE_ORDINAL.test(before));
}

const WRAP = /(?<![ \t])[ \t]*\n(?:\r[ \t>]*|[ \t]*)/g;
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}，、]) | (?=[${UNSPACED}])`, "gu");

export function unwrapped(text: string): string {
  const line = text.includes("\n") ? text.replace(WRAP, " ") : text;
  return /[\u0e00-\uffff]/.test(line) ? line.replace(SPACE_IN_UNSPACED, "") : line;
}

interface Sentence {
  gap: string;
  text: string;
  key: string;
}

/** Cuts a trimmed paragraph into sentences, and lines that stand by themselves. Gives nothing past `limit`. */
export function splitSentences(paragraph: string, limit: number): Sentence[] | undefined {
  const sentences: Sentence[] = [];
  const punctuated = paragraph.includes("\n") && ANY_STOP.test(paragraph);
  let [gap, start, lineStart] = ["", 0, 0];
  const cut = (end: number, next: number) => {
    const text = paragraph.slice(start, end);
    sentences.push({ gap, text, key: unwrapped(text) });
    [gap, start, lineStart] = [paragraph.slice(end, next), next, next];
  };
  POSSIBLE_END.lastIndex = 0;
  for (let found = POSSIBLE_END.exec(paragraph); found; found = POSSIBLE_END.exec(paragraph)) {
    const [, stop, wideStop, lineEnd] = found;
    if (!stop && !wideStop && !lineEnd) continue;
    if (--limit < 0) return undefined;
    let end = lineEnd ? found.index : POSSIBLE_END.lastIndex;
    SPACE.lastIndex = end;
    SPACE.test(paragraph);
    const next = SPACE.lastIndex;
    if (next === paragraph.length) break;
    const following = paragraph.slice(next, next + 32);
    if (lineEnd) {
      const line = paragraph.slice(lineStart, end);
      lineStart = next;
      while (paragraph[end - 1] === " " && end > start) end--;
      const broken = found.index - end > 1 || line.endsWith("\\") || /^<.*>$/.test(line);
      if (end > start && (broken || OWN_LINE.test(following) || (!punctuated && line.length < SHORT_LINE)))
        cut(end, next);
    } else if (wideStop || !runsOn(paragraph.slice(start, end), following)) cut(end, next);
    if (lineEnd || start === next) POSSIBLE_END.lastIndex = next;
  }
  cut(paragraph.length, paragraph.length);
  return sentences;
}
