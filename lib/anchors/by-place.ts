import { sharedEnds } from "../markdown/offsets";
import { pairTwins, type Scope } from "./by-content";
import { pairSplit } from "./splits";
import { isFree, type Level, pair, type Unit } from "./units";
import { likeness } from "./words";

type Way = "next" | "previous";

/** Repeated words are not the same ones under another heading or list item. */
function mayBeSame(old: Unit, now: Unit) {
  if (!old.owner || !now.owner || old.owner.partner === now.owner) return true;
  return isFree(old.owner) !== isFree(now.owner);
}

const homeOf = ({ parent }: Unit) => parent?.joinedTo ?? parent;
const haveSameHome = (old: Unit, now: Unit) => homeOf(old)?.partner === homeOf(now);

/** Whether a step from a pair stays in partners, or crosses a break that only one text has. */
const staysInside = (old: Unit, now: Unit, from: Unit) =>
  haveSameHome(old, now) || old.parent === from.parent || now.parent === from.partner?.parent;

/** The equal units that go on from each pair. */
function continuations(olds: Unit[], way: Way) {
  const found = new Map<Unit, Unit>();
  for (const start of olds) {
    let [from, old, now] = [start, start[way], start.partner?.[way]];
    if (!isFree(old) || !isFree(now) || !staysInside(old, now, from)) continue;
    while (isFree(old) && isFree(now) && old.key === now.key) {
      if (from !== start && old.parent !== from.parent && !haveSameHome(old, now)) break;
      found.set(old, now).set(now, old);
      [from, old, now] = [old, old[way], now[way]];
    }
  }
  return found;
}

function freeAfter(unit: Unit | undefined) {
  const run: Unit[] = [];
  for (let next = unit?.next; isFree(next); next = next.next) run.push(next);
  return run;
}

/** What stands between two pairs that are neighbours in both texts. */
function gapsOf(olds: Unit[]): Scope[] {
  return olds.flatMap((unit) => {
    if (!unit.partner || !isFree(unit.next)) return [];
    const gap: Scope = [freeAfter(unit), freeAfter(unit.partner)];
    const [oldEnd, newEnd] = gap.map((run) => run.at(-1)?.next);
    return newEnd && oldEnd?.partner === newEnd ? [gap] : [];
  });
}

/**
 * Pairs repeated units by what they stand next to. Where the units above and below tell different stories, nothing is
 * paired, unless nothing moved: a text cannot say which of two copies side by side is the new one, so the first stays.
 */
export function pairNeighbours(olds: Unit[]) {
  const [down, up] = [continuations(olds, "next"), continuations(olds, "previous")];
  const inGaps = new Set(gapsOf(olds).flat(2));
  const settle = (told: typeof down, other: typeof down, winsInGap: boolean) => {
    for (const old of olds) {
      const now = told.get(old);
      if (!isFree(old) || !isFree(now) || !mayBeSame(old, now)) continue;
      const isContested = (other.get(old) ?? now) !== now || (other.get(now) ?? old) !== old;
      if (!isContested || (winsInGap && inGaps.has(old))) pair(old, now);
    }
  };
  settle(down, up, true);
  settle(up, down, false);
}

const bodyOf = ({ text }: Unit) => text.replace(/^#.*/, "").trim();

function isEditOf(old: Unit, now: Unit, level: Level) {
  if (old.title === now.title) return true;
  if (level === "section") return bodyOf(old) === bodyOf(now);
  const { both, shorter } = likeness(old.text, now.text);
  const [head, tail] = sharedEnds(old.key, now.key);
  const isRespelt =
    head + tail >= Math.min(old.key.length, now.key.length, Math.max(old.key.length, now.key.length) * 0.7);
  return both >= 0.5 || (shorter >= 0.75 && both >= 0.25) || isRespelt;
}

/** Pairs what was edited where it stood, if it is plain which became which. */
export function pairInPlace(olds: Unit[], level: Level) {
  for (const [before, after] of gapsOf(olds)) {
    if (level !== "section" && pairSplit([before, after])) continue;
    const edits = before.map((old, at): [Unit, Unit] => [old, after[at] as Unit]);
    if (before.length === after.length && edits.every(([old, now]) => isEditOf(old, now, level))) {
      for (const [old, now] of edits) pair(old, now);
    } else if (before.length * after.length <= 100) {
      const inside = (old: Unit, now: Unit) => haveSameHome(old, now) && mayBeSame(old, now);
      const fits = before.flatMap((old) =>
        after.filter((now) => inside(old, now) && isEditOf(old, now, level)).map((now) => ({ old, now })),
      );
      for (const fit of fits) {
        const isAlone = fits.every((other) => other === fit || (other.old !== fit.old && other.now !== fit.now));
        if (isAlone && (level !== "section" || fit.old.title === fit.now.title)) pair(fit.old, fit.now);
      }
    }
  }
}

/** Pairs the parts that have the same name under paired headings or list items. */
export function pairUnderOwners([olds, news]: Scope) {
  const owned = new Map<Unit | undefined, Unit[]>();
  for (const unit of [...olds, ...news]) {
    if (unit.owner && !owned.get(unit.owner)?.push(unit)) owned.set(unit.owner, [unit]);
  }
  for (const old of olds) if (owned.has(old)) pairTwins([owned.get(old) ?? [], owned.get(old.partner) ?? []], "title");
}

/** A unit that seems to have gone off alone was copied there, if one much like it is left in its very place. */
export function preferPlace(units: Unit[], level: Level) {
  for (const unit of units) {
    const stayed = unit.previous?.partner?.next;
    if (!unit.partner || !isFree(stayed) || !stayed.next || stayed.next !== unit.next?.partner) continue;
    if (level === "section" ? unit.title !== stayed.title : likeness(unit.text, stayed.text).both < 0.7) continue;
    unit.partner.partner = undefined;
    pair(unit, stayed);
  }
}
