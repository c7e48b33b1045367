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
  return { version, range: [stored.toStored(range[0]), stored.toStored(range[1])] };
}

const contextLength = 300;

export function draftPassageOf(seen: Sighting): DraftPassage {
  const [text, [from, to]] = [seen.text.toString(), seen.range];
  const before = text.slice(Math.max(0, from - contextLength), from);
  return { before, words: text.slice(from, to), after: text.slice(to, to + contextLength) };
}

/** A draft's words, where the text around them, or a good part of one side, is there once. */
export function findAgain({ before, words, after }: DraftPassage, text: string): Sighting | undefined {
  const sides = [
    [before, after],
    [before, ""],
    ["", after],
  ].filter((pair, nth) => nth === 0 || pair.join("").length >= 40) as [string, string][];
  for (const [lead, tail] of sides) {
    const at = text.indexOf(lead + words + tail);
    if (at < 0) continue;
    if (at !== text.lastIndexOf(lead + words + tail)) return undefined;
    return { text, range: [at + lead.length, at + lead.length + words.length] };
  }
  return undefined;
}
