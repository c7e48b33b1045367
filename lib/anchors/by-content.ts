import { isFree, pair, type Unit } from "./units";
import { phrasesOf } from "./words";

/** Units of the old text and of the new one, among which partners are sought. */
export type Scope = [olds: Unit[], news: Unit[]];

export const isOpen = (scope: Scope) => scope.every((units) => units.some(isFree));

function soleHolders(units: Unit[], name: "key" | "title") {
  const holders = new Map<string, Unit | undefined>();
  for (const unit of units) holders.set(unit[name], holders.has(unit[name]) ? undefined : unit);
  return holders;
}

/** Free units with a name that nothing else had, and that no other free one has. */
export function twinsIn(scope: Scope, name: "key" | "title"): [old: Unit, now: Unit][] {
  if (!isOpen(scope)) return [];
  const [olds, news] = [soleHolders(scope[0], name), soleHolders(scope[1].filter(isFree), name)];
  return [...news].flatMap(([value, now]) => {
    const old = olds.get(value);
    return now && isFree(old) ? [[old, now] as [Unit, Unit]] : [];
  });
}

export function pairTwins(scope: Scope, name: "key" | "title") {
  for (const [old, now] of twinsIn(scope, name)) pair(old, now);
}

/** Two units, by the phrases that only the old one had. */
export interface Resemblance {
  old: Unit;
  now: Unit;
  shared: number;
  /** The share of those phrases that the new one has. */
  kept: number;
  /** Their share of the new one, not counting what several had. */
  inherited: number;
}

/** A candidate is clear of another that has less than this much of its evidence. */
const CLEAR_LEAD = 0.8;

function leader(candidates: Resemblance[]) {
  const [first, second] = candidates.sort((a, b) => b.shared - a.shared);
  if (!first || !second || second.shared < first.shared * CLEAR_LEAD) return first;
  // Two halves are no rivals: both came from it, and the sentences of the other are found later.
  return first.kept + second.kept <= 1 || first.now === second.now ? first : undefined;
}

/** Free units that are each other's clear best. Boilerplate is no evidence, however much of it they share. */
export function resemblancesIn(scope: Scope): Resemblance[] {
  if (!isOpen(scope)) return [];
  const [olds, news] = scope;
  const holders = new Map<number, Unit | null>();
  for (const old of olds) {
    for (const phrase of phrasesOf(old.text)) {
      const holder = holders.get(phrase);
      if (holder !== old && holder !== null) holders.set(phrase, holder ? null : old);
    }
  }
  const own = new Map<Unit, number>();
  for (const holder of holders.values()) if (holder && !holder.partner) own.set(holder, (own.get(holder) ?? 0) + 1);

  const heirs = new Map<Unit, Resemblance[]>();
  const favourites = new Set<Resemblance | undefined>();
  for (const now of news.filter(isFree)) {
    const votes = new Map<Unit, number>();
    let telling = 0;
    for (const phrase of new Set(phrasesOf(now.text))) {
      const holder = holders.get(phrase);
      if (holder !== null) telling++;
      if (holder && !holder.partner) votes.set(holder, (votes.get(holder) ?? 0) + 1);
    }
    const candidates = [...votes].map(([old, shared]) => {
      const found = { old, now, shared, kept: shared / (own.get(old) as number), inherited: shared / telling };
      if (!heirs.get(old)?.push(found)) heirs.set(old, [found]);
      return found;
    });
    favourites.add(leader(candidates));
  }
  return [...heirs.values()].flatMap((candidates) => {
    const best = leader(candidates);
    return best && favourites.has(best) ? [best] : [];
  });
}
