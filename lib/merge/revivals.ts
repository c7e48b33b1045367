import { type Group, isShared, type Region } from "./groups";
import type { Lines } from "./lines";
import { isFlowing } from "./markdown";
import { otherSide, SIDES, type Side } from "./sides";
import { endsLine, type Token, textOf } from "./tokens";
import type { Sides } from "./types";

/** How many removed lines to look for, and by how many of their words. */
const [MOST_LINES, MOST_WORDS] = [20, 30];

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]{1,50}/gu) ?? [];
const mostly = (words: string[], holds: (word: string) => boolean) =>
  words.length > 0 && words.filter(holds).length * 3 >= words.length * 2;

/**
 * Finds where a line turns up that one side moved and edited, while the other deleted it, edited it or moved it
 * somewhere else.
 */
export function revivals(regions: Region[], lines: Sides<Lines>): Region[] {
  const wordsIn = ({ spans }: Region, version: keyof Sides) =>
    new Set(wordsOf(lines[version].texts.slice(spans[version].from, spans[version].to).join("")));
  const removed: { words: string[]; source: Region; side: Side }[] = [];
  for (const source of regions.filter(isShared)) {
    const kept = { mine: wordsIn(source, "mine"), theirs: wordsIn(source, "theirs") };
    for (let line = source.from; line < source.to && removed.length < MOST_LINES; line++) {
      if (!isFlowing(lines.base.kinds[line]) && lines.base.kinds[line] !== "heading") continue;
      const words = wordsOf(lines.base.texts[line] ?? "").slice(0, MOST_WORDS);
      for (const side of SIDES) {
        const untouched = lines[otherSide(side)].count(lines.base.ids[line] ?? -1) > 0;
        if (!untouched && !mostly(words, (word) => kept[side].has(word))) removed.push({ words, source, side });
      }
    }
  }
  if (!removed.length) return [];
  return regions.filter((region) => {
    const old = wordsIn(region, "base");
    return SIDES.some((side) => {
      const now = wordsIn(region, side);
      const isNew = (word: string) => now.has(word) && !old.has(word);
      return removed.some((line) => line.side === side && line.source !== region && mostly(line.words, isNew));
    });
  });
}

/** Whether both sides seem to delete the same lines, but one of them kept some of their words nearby. */
export function keepsDeletedWords(groups: Group[], tokens: Sides<Token[]>): boolean {
  const deleted = groups
    .filter((group) => isShared(group) && !group.contested && group.edits.every(({ start, end }) => start === end))
    .map(({ from, to }) => tokens.base.slice(from, to))
    .filter((run) => run.some(endsLine))
    .flatMap((run) => wordsOf(textOf(run)));
  if (!deleted.length) return false;
  const counts = new Map<string, number>();
  for (const word of wordsOf(textOf(tokens.base))) counts.set(word, (counts.get(word) ?? 0) + 1);
  const kept = new Set(SIDES.flatMap((side) => wordsOf(textOf(tokens[side]))));
  return deleted.some((word) => counts.get(word) === 1 && kept.has(word));
}
