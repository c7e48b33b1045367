import { type ChangeSet, type Text as Doc, RangeSet, RangeValue } from "@codemirror/state";
import type { Range } from "@/lib/markdown/offsets";
import { followAll, type Sighting, wordsOf } from "./sightings";

/** What is typed at a passage's edge stays outside it. */
class Mark extends RangeValue {
  override startSide = 1;
  override endSide = -1;

  constructor(readonly key: string) {
    super();
  }
}

/** By key. Null says that a passage is gone. */
export type Sightings = Map<string, Sighting | null>;

const mostRemembered = 20;
/** Deletions that follow each other as closely as this are undone together. */
const runMilliseconds = 500;

/**
 * The commented passages of a text that changes. An edit only shifts them. One that loses words is remembered as it
 * was, so that `recover` can find it again after an undo, a paste or a move.
 */
export class Passages {
  private marks = RangeSet.empty as RangeSet<Mark>;
  private given: Sightings = new Map();
  /** Oldest first. */
  private readonly earlier = new Map<string, Sighting[]>();
  /** Those whose words were replaced, where a shift is only a guess. */
  private readonly replaced = new Set<string>();
  private readonly touched = new Set<string>();
  private lastLoss = { at: 0, keys: [] as string[] };

  constructor(private text: Doc | string) {}

  ranges(from = 0, to = this.text.length): Map<string, Range> {
    const ranges = new Map<string, Range>();
    this.marks.between(from, to, (start, end, { key }) => void ranges.set(key, [start, end]));
    return ranges;
  }

  get canRecover() {
    return this.earlier.size > 0;
  }

  /** Those that have been edited since this was last asked, of which the server should have the last word. */
  takeTouched() {
    const keys = [...this.touched];
    this.touched.clear();
    return keys;
  }

  /** Only the sightings that differ from last time are followed. */
  show(sightings: Sightings) {
    const ranges = this.ranges();
    for (const key of this.given.keys()) {
      if (sightings.has(key)) continue;
      ranges.delete(key);
      this.forget(key);
    }
    const fresh: [string, Sighting][] = [];
    for (const [key, seen] of sightings) {
      if (seen === this.given.get(key)) continue;
      // One that is whole here has come back since the version that lacks it.
      if (!seen && this.earlier.has(key)) ranges.delete(key);
      if (seen) fresh.push([key, seen]);
    }
    this.given = sightings;
    this.follow(fresh, ranges);
  }

  /** Returns whether any passage lost words. */
  edit(changes: ChangeSet, doc: Doc, at = Date.now()): boolean {
    const keys: string[] = [];
    changes.iterChangedRanges((from, to) => {
      if (from === to) return;
      this.marks.between(from, to, (first, last, { key }) => {
        if (last <= from || first >= to) return;
        const goesOn = to - from <= 2 && at - this.lastLoss.at < runMilliseconds && this.lastLoss.keys.includes(key);
        if (!goesOn && !keys.includes(key)) this.remember(key, { text: this.text, range: [first, last] });
        keys.push(key);
      });
    });
    if (keys.length > 0) this.lastLoss = { at, keys };
    if (keys.length > 0 && insertedLength(changes) > 1) for (const key of keys) this.replaced.add(key);
    this.marks = this.marks.map(changes);
    this.text = doc;
    return keys.length > 0;
  }

  /** For a text that comes whole, without its edits. */
  replace(text: Doc | string) {
    if (text === this.text) return;
    const seen = [...this.ranges()].map(([key, range]): [string, Sighting] => [key, { text: this.text, range }]);
    this.text = text;
    this.follow(seen, new Map());
    this.recover();
  }

  /** Puts back each passage whose words have returned. Only those are compared. */
  recover() {
    if (!this.canRecover) return;
    const [text, ranges] = [this.text.toString(), this.ranges()];
    const tries = [...this.earlier].flatMap(([key, sightings]) =>
      sightings.flatMap((seen, nth) => {
        const isReplaced = nth === sightings.length - 1 && this.replaced.has(key);
        return isReplaced || text.includes(wordsOf(seen)) ? { key, nth, seen, isReplaced } : [];
      }),
    );
    this.replaced.clear();
    const found = followAll(
      tries.map(({ seen }) => seen),
      text,
    );
    const whole = new Set<string>();
    for (const [at, { key, nth, seen, isReplaced }] of tries.entries()) {
      const range = found[at];
      const isWhole = !!range && wordsOf({ text, range }) === wordsOf(seen);
      if (whole.has(key) || !(isWhole || isReplaced)) continue;
      if (range) ranges.set(key, range);
      else ranges.delete(key);
      if (!isWhole) continue;
      whole.add(key);
      this.touched.add(key);
      if (nth === 0) this.earlier.delete(key);
      else this.earlier.get(key)?.splice(nth);
    }
    this.setRanges(ranges);
  }

  private follow(fresh: [string, Sighting][], ranges: Map<string, Range>) {
    const text = fresh.length > 0 ? this.text.toString() : "";
    const found = followAll(
      fresh.map(([, seen]) => seen),
      text,
    );
    for (const [nth, [key, seen]] of fresh.entries()) {
      const range = found[nth];
      if (range) ranges.set(key, range);
      if (!range || wordsOf({ text, range }) !== wordsOf(seen)) this.remember(key, seen);
    }
    this.setRanges(ranges);
  }

  private remember(key: string, seen: Sighting) {
    const sightings = this.earlier.get(key) ?? [];
    if (sightings.push(seen) > mostRemembered) sightings.splice(1, 1);
    this.earlier.set(key, sightings);
    this.touched.add(key);
  }

  private forget(key: string) {
    for (const keys of [this.earlier, this.replaced, this.touched]) keys.delete(key);
  }

  private setRanges(ranges: Map<string, Range>) {
    const marks = [...ranges].flatMap(([key, [from, to]]) => (from < to ? new Mark(key).range(from, to) : []));
    this.marks = RangeSet.of(marks, true);
  }
}

export function insertedLength(changes: ChangeSet) {
  let length = 0;
  changes.iterChangedRanges((_from, _to, start, end) => {
    length += end - start;
  });
  return length;
}
