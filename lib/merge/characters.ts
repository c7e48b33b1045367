// Regular expressions rather than Intl.Segmenter, which is quadratic on long lines in Node 20 and whose
// dictionaries differ between browsers.

const IDEOGRAPHIC = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const SOUTHEAST_ASIAN = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
/** What attaches to the character before: marks, joiners, skin tones, and the Thai and Lao vowel AM. */
const ATTACHED = String.raw`\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\u200d\u0e33\u0eb3`;
/** What attaches to the character after: the joiner, stacking signs and prefixed number signs. */
const ATTACHING = String.raw`\u200d\u1039\u17d2\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e`;

/** The scripts that put no space between words, as the inside of a character class. */
export const UNSPACED = IDEOGRAPHIC + SOUTHEAST_ASIAN;

const startsAttached = new RegExp(`[${ATTACHED}]`, "uy");
const followsAttaching = new RegExp(`(?<=[${ATTACHING}])`, "y");
const ideograph = new RegExp(`^[${IDEOGRAPHIC}]`, "u");
const southeastAsian = new RegExp(`^[${SOUTHEAST_ASIAN}]`, "u");

/** Whether a cut at `position` would part a character from its accent, or an emoji from the rest of it. */
export function splitsCharacter(text: string, position: number): boolean {
  const [before, after] = [text.charCodeAt(position - 1), text.charCodeAt(position)];
  if (before < 0x300 && after < 0x300) return false;
  if (position <= 0 || position >= text.length || before === 10 || after === 10 || after === 13) return false;
  startsAttached.lastIndex = followsAttaching.lastIndex = position;
  return startsAttached.test(text) || followsAttaching.test(text);
}

/** How much of a word a token is. Where words are not spaced, each character is a token. */
export function wordShare(token: string): number {
  if (ideograph.test(token)) return 1 / 2;
  if (southeastAsian.test(token)) return 1 / 4;
  return /[\p{L}\p{N}]/u.test(token) ? 1 : 0;
}

/** The most characters for one match. Longer ones would exhaust the stack of the regular expression engine. */
export const LONGEST_MATCH = 1000;

/**
 * Cuts `text` into the matches of the sticky `pattern`, which must match anywhere, joining those that would split a
 * character or that `LONGEST_MATCH` cut short. Gives nothing past `limit` matches.
 */
export function cutText(text: string, pattern: RegExp, limit: number): string[] | undefined {
  const pieces: string[] = [];
  let [start, end, matches] = [0, 0, 0];
  while (end < text.length) {
    if (++matches > limit) return undefined;
    pattern.lastIndex = end;
    pattern.test(text);
    const cutShort = pattern.lastIndex - end >= LONGEST_MATCH;
    end = pattern.lastIndex;
    if (end < text.length && (cutShort || splitsCharacter(text, end))) continue;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}
