import type { Budget } from "../budget";
import { groupBy, type Node } from "../tree";
import type { Side } from "../types";
import {
  nameWords,
  nearlySame,
  searchAmong,
  sharedCount,
  sharedRatio,
  similarity,
  without,
  wordsOf,
} from "./similarity";

export type Pair = [old: Node, now: Node];

/** How close a candidate stands to where the old node stood. */
export type Nearness = "in its place" | "nearby" | "elsewhere";

/** How many siblings on each side are searched for look-alikes. */
const NEIGHBOURS = 8;
/** A best candidate counts only with this lead over the next. */
const LEAD = 0.05;

/** Matches the base's nodes with one side's. */
export class Pairing {
  /** Pairs whose children have yet to be matched. */
  readonly pending: Pair[] = [];
  /** The nodes whose new name is explained, so that whatever took their old one is no rival. */
  readonly renumbered = new Set<Node>();

  constructor(
    readonly side: Side,
    readonly budget: Budget,
  ) {}

  isFree = (node: Node) => !(node.match.base && node.match[this.side]);

  pair(old: Node, now: Node): void {
    if (!this.isFree(old) || !this.isFree(now)) return;
    old.match[this.side] = now;
    now.match = old.match;
    if (old.children.length && now.children.length) this.pending.push([old, now]);
  }

  /** Notes that `old` could as well be one of the `rivals`. That matters only if the other side touched it. */
  doubt(old: Node, rivals: Node[]): void {
    old.match.doubts = { ...old.match.doubts, [this.side]: rivals };
  }

  /** The free nodes that are alone with their key among both `olds` and `news`. */
  uniquePairs<K>(olds: Node[], news: Node[], keyOf: (node: Node) => K | undefined): Pair[] {
    if (!olds.some(this.isFree) || !news.some(this.isFree)) return [];
    const groups = groupBy(news, keyOf);
    const pairs: Pair[] = [];
    for (const [key, [old, twin]] of groupBy(olds, keyOf)) {
      const [now, copy] = groups.get(key) ?? [];
      if (key !== undefined && old && now && !twin && !copy && this.isFree(old) && this.isFree(now))
        pairs.push([old, now]);
    }
    return pairs;
  }

  /** The nodes that are clearly more like each other than like any of the rest. */
  closestPairs(olds: Node[], news: Node[]): Pair[] {
    if (!olds.length || !news.length) return [];
    const search = searchAmong(news, this.budget);
    const scored = olds.flatMap((old) => search(old).map((now) => ({ old, now, score: similarity(old, now) })));
    scored.sort((a, b) => b.score - a.score);
    const [byOld, byNew] = [groupBy(scored, ({ old }) => old), groupBy(scored, ({ now }) => now)];
    return scored
      .filter((each) =>
        [byOld.get(each.old), byNew.get(each.now)].every(
          ([best, next] = []) => best === each && (!next || next.score < each.score - LEAD),
        ),
      )
      .map(({ old, now }) => [old, now]);
  }

  /** Whether `now` is `old` edited, and not something else in its stead. The further it went, the less may differ. */
  isEdit(old: Node, now: Node, nearness: Nearness): boolean {
    if (old.kind !== now.kind || this.budget.left <= 0) return false;
    const [before, after] = [wordsOf(old), wordsOf(now)];
    // What stands under a heading or an item would go with it, so these need more evidence than a sentence does.
    const owns = old.kind === "section" || old.kind === "item";
    const [oldName, newName] = [nameWords(old), nameWords(now, old)];
    const bodies = owns ? sharedRatio(without(before, oldName), without(after, newName)) : 0;
    const plain = similarity(old, now);
    const score = Math.max(plain, bodies);
    const keepsName = owns && nearlySame(oldName, newName);
    const lenient = nearness === "in its place" && !owns;
    if (nearness === "elsewhere") {
      if (score <= 0.5 || !(owns ? keepsName : nearlySame(before, after))) return false;
    } else if (keepsName && nearness === "in its place" && sharedCount(oldName, newName) === oldName.size) return true;
    else if (lenient ? score < 0.3 && !nearlySame(before, after) : score <= 0.5) return false;

    // Among look-alikes, it must keep what told it apart from each of them.
    const around = ({ parent, index }: Node) =>
      parent?.children.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS) ?? [];
    const siblings = [
      ...around(old),
      ...around(now).flatMap(({ match }) => (nearness === "elsewhere" && match.base) || []),
    ];
    const ownName = siblings.reduce(
      (words, sibling) => (sibling === old ? words : without(words, nameWords(sibling))),
      oldName,
    );
    if (old.kind === "section" && sharedCount(ownName, newName) * 2 > ownName.size) return true;
    return siblings.every((sibling) => {
      if (sibling === old || sibling.kind !== old.kind) return true;
      this.budget.left -= after.size;
      if (similarity(sibling, now) < Math.max(Math.min(plain, 0.4), plain - 0.2)) return true;

      const marks = without(before, wordsOf(sibling));
      const kept = sharedCount(marks, after) * 2;
      if (!marks.size) return nearness === "in its place" || similarity(sibling, now) < score;
      return lenient ? kept >= marks.size : kept > marks.size;
    });
  }
}
