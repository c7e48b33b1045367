import type { Text as Doc } from "@codemirror/state";
import { followRanges } from "@/lib/anchors";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { lastAtMost, type Range } from "@/lib/markdown/offsets";
import type { Anchor, DraftPassage } from "./drafts";

/** A passage in a text that held it. The text has line feeds only, as the editor's has. */
export interface Sighting {
  text: Doc | string;
  range: Range;
}

export const wordsOf = ({ text, range: [from, to] }: Sighting) =>
  typeof text === "string" ? text.slice(from, to) : text.sliceString(from, to);

/** A stored body with line feeds only, and the way between its offsets and the stored ones. */
export class StoredBody {
  readonly text: string;
  private readonly returns: number[];
  private readonly feeds: number[];

  constructor(stored: string) {
    this.text = toLineFeeds(stored);
    this.returns = Array.from(stored.matchAll(/\r\n/g), ({ index }) => index);
    this.feeds = this.returns.map((at, nth) => at - nth);
  }

  toText = (offset: number) => offset - lastAtMost(this.returns, offset - 1) - 1;
  toStored = (offset: number) => offset + lastAtMost(this.feeds, offset - 1) + 1;

  sightingOf([from, to]: Range): Sighting {
    return { text: this.text, range: [this.toText(from), this.toText(to)] };
  }
}

/** Where each passage is in `text`. Those that were seen in one text share one comparison. */
export function followAll(sightings: Sighting[], text: string): (Range | null)[] {
  const byText = new Map<Sighting["text"], number[]>();
  for (const [nth, { text: seenIn }] of sightings.entries()) {
    if (!byText.get(seenIn)?.push(nth)) byText.set(seenIn, [nth]);
  }
  const found: (Range | null)[] = [];
  for (const [seenIn, group] of byText) {
    const [before, ranges] = [seenIn.toString(), group.map((nth) => (sightings[nth] as Sighting).range)];
    const followed = before === text ? ranges : followRanges(before, text, ranges);
    for (const [at, nth] of group.entries()) found[nth] = followed[at] ?? null;
  }
  return found;
}

/** The same words in a version, if they are there. A copy that is not saved yet does not lead back to itself. */
export function anchorIn({ version, body }: { version: number; body: string }, seen: Sighting): Anchor | undefined {
  const stored = new StoredBody(body);
  const [range] = followAll([seen], stored.text);
  const there = range && { text: stored.text, range };
  if (!there || wordsOf(there) !== wordsOf(seen)) return undefined;
  const [back] = followAll([there], seen.text.toString());
  if (`${back}` !== `${seen.range}`) return undefined;
  const [from, to] = [stored.toStored(range[0]), stored.toStored(range[1])];
  return { version, range: [from, to], quote: body.slice(from, to) };
}

const contextLength = 300;

/** What leads back to a draft's words: the text on both sides, or a good part of one. */
const contextsOf = (before: string, after: string) =>
  [
    [before, after],
    [before, ""],
    ["", after],
  ].filter((pair, nth) => nth === 0 || pair.join("").length >= 40) as [lead: string, tail: string][];

const isRepeated = (text: string, part: string) => text.indexOf(part) !== text.lastIndexOf(part);

export function draftPassageOf(seen: Sighting): DraftPassage {
  const [text, [from, to]] = [seen.text.toString(), seen.range];
  const before = text.slice(Math.max(0, from - contextLength), from);
  const [words, after] = [text.slice(from, to), text.slice(to, to + contextLength)];
  const shared = contextsOf(before, after).flatMap(([lead, tail], nth) =>
    isRepeated(text, lead + words + tail) ? nth : [],
  );
  return { before, words, after, shared };
}

/** A draft's words, by a context that was theirs alone, and still is. */
export function findAgain({ before, words, after, shared }: DraftPassage, text: string): Sighting | undefined {
  for (const [nth, [lead, tail]] of contextsOf(before, after).entries()) {
    const at = text.indexOf(lead + words + tail);
    if (at < 0 || shared.includes(nth)) continue;
    if (isRepeated(text, lead + words + tail)) return undefined;
    return { text, range: [at + lead.length, at + lead.length + words.length] };
  }
  return undefined;
}
