import { type Labels, labelsOf } from "./labels";
import type { Occurrences, Phrase, Token } from "./occurrences";
import { fits, type Query, type Word } from "./query";
import { decodeSketch, kindAt, type Section, type Sketch } from "./sketch";

/** An item, as ranking sees it. */
export interface Evidence {
  labels: Labels;
  sketch: Sketch;
  occurrences: Occurrences;
  /** Of the whole query, if it has several words. */
  phrases: Phrase[];
}

export function evidenceOf(query: Query, item: { title: string; path: string; sketch: Buffer }): Evidence {
  const sketch = decodeSketch(item.sketch);
  const occurrences = query.find(sketch.words);
  const phrases = query.tokens.length > 1 ? occurrences.phrases(query.tokens) : [];
  return { labels: labelsOf(item), sketch, occurrences, phrases };
}

const usualWords = 400;

/** BM25's term frequency, from 0 to 1, with a fixed usual length. */
export const frequency = (count: number, length: number) =>
  count / (count + 1.2 * (0.25 + (0.75 * length) / usualWords));

/** A long query is judged by its first words. */
const mostTokens = 16;

function weighted<Part extends { weight: number }>(parts: Part[], measure: (part: Part, index: number) => number) {
  let [sum, total] = [0, 0];
  for (const [index, part] of parts.entries()) {
    sum += part.weight * measure(part, index);
    total += part.weight;
  }
  return total > 0 ? sum / total : 0;
}

function shareIn(words: string[], word: Word) {
  if (word.spellings.some((spelling) => words.includes(spelling))) return 1;
  return word.isOpen && words.some((other) => fits(word, other)) ? 0.7 : 0;
}

function labelScore({ words, tokens, wholes }: Query, { title, name, words: anywhere }: Labels) {
  const inTitle = weighted(words, (word) => shareIn(title.words, word));
  const inPath = (word: Word) => Math.max(4 * shareIn(name.words, word), 3 * shareIn(anywhere, word));
  const found = weighted(words, (word) => Math.max(5 * shareIn(title.words, word), inPath(word)));
  const isTitle = wholes.some((whole) => title.wholes.includes(whole));
  return found + inTitle * Math.min(1, tokens.length / Math.max(1, title.length)) + (isTitle ? 5 : 0);
}

function useScore(token: Token, { sketch, occurrences }: Evidence) {
  const { sections } = sketch;
  let [count, inHeading, section] = [0, 0, 0];
  for (const place of occurrences.of(token)) {
    while ((sections[section + 1]?.firstWord ?? Infinity) <= place) section++;
    const { kind } = sections[section] as Section;
    if (kind === "heading") inHeading = 1;
    if (kind !== "title" && kind !== "path") count += kind === "hidden" ? 0.1 : 1;
  }
  return 2 * frequency(count, (sections.at(-1) as Section).firstWord) + inHeading;
}

/** From 0 to 1, which is for neighbours in the order typed, joined as typed. */
function nearness(before: Token, after: Token, { occurrences }: Evidence) {
  const earlier = occurrences.of(before);
  let [least, next] = [Infinity, 0];
  for (const place of occurrences.of(after)) {
    while ((earlier[next] ?? Infinity) < place) next++;
    const isMisjoined = after.joint !== 0 && after.joint !== occurrences.jointAt(place);
    const behind = place - (earlier[next - 1] ?? -Infinity) + (isMisjoined ? 1 : 0);
    least = Math.min(least, behind, (earlier[next] ?? Infinity) - place + 2);
  }
  return 1 / Math.sqrt(least);
}

const phraseWorth = { title: 4, path: 3, heading: 2, prose: 1, code: 1, hidden: 0 };

function phraseScore({ tokens }: Query, { phrases, sketch, occurrences }: Evidence) {
  const worths = phrases.map(({ at }) => {
    // 10.0.4.17 is less clearly meant by 10.0.4.17.2.
    const standsAlone = !occurrences.jointAt(at) && !occurrences.jointAt(at + tokens.length);
    return phraseWorth[kindAt(sketch, at)] + (standsAlone ? 2 : 0);
  });
  return Math.max(0, ...worths) + phrases.length / 8;
}

/** A whole number. It depends on nothing but the item and the query, so no other item can change or show in it. */
export function scoreOf(query: Query, item: Evidence): number {
  const tokens = query.tokens.slice(0, mostTokens);
  const uses = weighted(tokens, (token) => useScore(token, item));
  const near = weighted(tokens.slice(1), (token, index) => nearness(tokens[index] as Token, token, item));
  return Math.round(10_000 * (labelScore(query, item.labels) + uses + 1.5 * near + phraseScore(query, item)));
}
