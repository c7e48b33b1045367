import { lastAtMost, type Range, sharedEnds } from "../markdown/offsets";
import type { Budget } from "../merge/budget";
import { diffSequences } from "../merge/diff/sequence";
import { slideEdits } from "../merge/diff/slide";
import { scan } from "./words";

/** Characters that stayed: `length` of them, from `old` to `now`. */
interface Kept {
  old: number;
  now: number;
  length: number;
}

/** What is left of a passage in one stretch. `kept` counts the characters that stayed. */
export interface Remnant {
  range: Range;
  kept: number;
}

function tokensOf(text: string) {
  const tokens = { ids: [] as number[], starts: [] as number[], ends: [] as number[] };
  scan(text, (hash, _, from, to) => {
    // The marks of a quotation move with each wrapping.
    if (text[from] === ">" && /\n[ \t>]*$/.test(text.slice(Math.max(0, from - 12), from))) return;
    tokens.ids.push(hash);
    tokens.starts.push(from);
    tokens.ends.push(to);
  });
  const seam = (at: number) => {
    if (at === 0 || at === tokens.ids.length) return 2;
    return /[,;:|\n]/.test(text.slice((tokens.ends[at - 1] as number) - 1, tokens.starts[at])) ? 1 : 0;
  };
  return { ...tokens, seam };
}

/** The letters that stayed where words changed, if the change is typing or a mended spelling and not another word. */
function lettersKept(old: string, now: string, oldAt: number, nowAt: number): Kept[] {
  const shortest = Math.min(old.length, now.length);
  const [head, tail] = sharedEnds(old, now);
  const within = head + tail < shortest && old.length >= 4 ? now.indexOf(old) : -1;
  if (within >= 0) return [{ old: oldAt, now: nowAt + within, length: old.length }];
  if (head + tail < shortest && (head + tail) * 2 < Math.max(old.length, now.length)) return [];
  return [
    { old: oldAt, now: nowAt, length: head },
    { old: oldAt + old.length - tail, now: nowAt + now.length - tail, length: tail },
  ].filter(({ length }) => length > 0);
}

function keptBetween(before: string, after: string, budget: Budget): Kept[] {
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const edits = slideEdits(diffSequences(old.ids, now.ids, "words", budget), old, now);
  const kept: Kept[] = [];
  let [i, j] = [0, 0];
  const keepUpTo = (end: number) => {
    for (; i < end; i++, j++) {
      const [from, start] = [old.starts[i] as number, now.starts[j] as number];
      const length = Math.min((old.ends[i] as number) - from, (now.ends[j] as number) - start);
      kept.push({ old: from, now: start, length });
    }
  };
  for (const { from, to, start, end } of edits) {
    keepUpTo(from);
    if (to > from && end > start) {
      const [oldAt, nowAt] = [old.starts[from] as number, now.starts[start] as number];
      const [removed, added] = [before.slice(oldAt, old.ends[to - 1]), after.slice(nowAt, now.ends[end - 1])];
      if (!/[\p{Surrogate}\p{So}]/u.test(removed)) kept.push(...lettersKept(removed, added, oldAt, nowAt));
    }
    [i, j] = [to, end];
  }
  keepUpTo(old.ids.length);
  return kept;
}

/** Follows passages through the edits to a few sentences. Offsets count from the start of each text. */
export function compareWording(before: string, after: string, budget: Budget) {
  const kept = keptBetween(before, after, budget);
  const starts = kept.map(({ old }) => old);
  const sums = [0];
  for (const { length } of kept) sums.push((sums.at(-1) as number) + length);

  /** The text that gave way before `kept[index]`, and what stands there now, without the space around them. */
  const changeBefore = (index: number) => {
    const [left, right] = [kept[index - 1], kept[index]];
    const between = (text: string, side: "old" | "now"): Range => {
      const [from, to] = [left ? left[side] + left.length : 0, right?.[side] ?? text.length];
      const rest = text.slice(from, to).trimStart();
      return [to - rest.length, to - rest.length + rest.trimEnd().length];
    };
    return { old: between(before, "old"), now: between(after, "now") };
  };

  return ([from, to]: Range): Remnant | undefined => {
    let first = Math.max(0, lastAtMost(starts, from));
    if ((kept[first]?.old ?? 0) + (kept[first]?.length ?? 0) <= from) first++;
    const last = lastAtMost(starts, to - 1);
    const [head, tail] = [kept[first], kept[last]];
    if (!head || !tail || first > last) return undefined;
    const [skipped, cut] = [Math.max(0, from - head.old), Math.max(0, tail.old + tail.length - to)];
    const range: Range = [head.now + skipped, tail.now + tail.length - cut];
    // Words that replaced the passage's own first or last ones belong to it.
    const replacement = (index: number) => {
      const { old, now } = changeBefore(index);
      const isOwn = old[0] < old[1] && old[0] >= from && old[1] <= to;
      return isOwn && now[0] < now[1] && now[1] - now[0] <= 3 * (old[1] - old[0]) + 12 ? now : undefined;
    };
    if (from < head.old) range[0] = replacement(first)?.[0] ?? range[0];
    if (to > tail.old + tail.length) range[1] = replacement(last + 1)?.[1] ?? range[1];
    return { range, kept: (sums[last + 1] as number) - (sums[first] as number) - skipped - cut };
  };
}
