export const CLOSERS = String.raw`"'”’»)\]*_~」』）》】`;
export const WIDE_STOPS = "。！？｡";

const SENTENCE_END = new RegExp(`[.!?${WIDE_STOPS}।؟։።។။][${CLOSERS}]{0,9}(?:\\[\\^\\w+\\])?$`);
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

/** Whether the word, seen alone, ends a sentence. */
export function endsSentence(word: string): boolean {
  // Most words end in a letter, and this runs for each.
  const last = word.charCodeAt(word.length - 1);
  if (last >= 97 && last <= 122) return false;
  const ending = word.slice(-24);
  return SENTENCE_END.test(ending) && !ABBREVIATION.test(ending);
}

/** Whether the words around a `stop` show that the sentence, which began with `first`, goes on after it. */
export function runsOn(words: { first: string; before: string; stop: string; next: string }): boolean {
  const { first, before, stop, next } = words;
  // A small letter says nothing in the text of someone who uses no capitals, or in a name such as iOS.
  if (/^\p{Ll}+(?![\p{L}\p{N}])/u.test(next) && /^\P{L}{0,4}\p{Lu}/u.test(first))
    return !WIDE_STOPS.includes(stop.charAt(0));
  return (/^\d/.test(next) && BEFORE_NUMBER.test(stop)) || (/^\d\d?\.$/.test(stop) && BEFORE_ORDINAL.test(before));
}

/** Whether a wrapped line ends its sentence beyond doubt. */
export function lineEndsSentence(line: string, next: string): boolean {
  const text = line.trimEnd();
  return endsSentence(text.slice(text.lastIndexOf(" ") + 1)) && !/^[ \t>]*[\p{Ll}\d]/u.test(next);
}

export function holdsSentenceEnd(line: string): boolean {
  return /[.!?]["'”’)*_]?\s|[。！？]/.test(line);
}
