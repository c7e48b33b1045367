import { isOpen, pairTwins, type Resemblance, resemblancesIn, type Scope, twinsIn } from "./by-content";
import { pairHeadings, pairIfHeadingsStayed } from "./by-heading";
import { pairInPlace, pairNeighbours, pairUnderOwners, preferPlace } from "./by-place";
import { joinPieces } from "./splits";
import { childrenOf, isFree, isUnchanged, type Level, pair, type Unit, wholeOf } from "./units";
import { wordsOf } from "./words";

const LEVELS: Level[] = ["section", "block", "sentence"];

/** Fewer words than this may well be written twice, so meeting them somewhere else is no sign of a move. */
const WORDS_OF_A_MOVE = { section: 1, block: 2, sentence: 4 };

const isClose = ({ shared, kept, inherited }: Resemblance) => shared >= 3 && Math.min(kept, inherited) >= 0.6;

const isRelated = ({ shared, kept, inherited }: Resemblance) =>
  shared >= 2 && (Math.min(kept, inherited) >= 0.4 || (shared >= 3 && Math.max(kept, inherited) >= 0.7));

const isMovedAndEdited = ({ shared, kept, inherited }: Resemblance) => shared >= 4 && Math.min(kept, inherited) >= 0.5;

function pairWhere(found: Resemblance[], holds: (resemblance: Resemblance) => boolean) {
  for (const one of found) if (isFree(one.old) && isFree(one.now) && holds(one)) pair(one.old, one.now);
}

/** Opens every unit that changed, and chains the result. */
function descend(units: Unit[], level: Level) {
  const parts = units.flatMap((unit) => (isUnchanged(unit) ? unit : childrenOf(unit, level)));
  parts.forEach((part, at) => {
    part.previous = parts[at - 1];
    part.next = parts[at + 1];
  });
  return parts;
}

/** Every unit of a level, also those inside what did not change. */
const allOf = (whole: Unit, level: Level) =>
  LEVELS.slice(0, LEVELS.indexOf(level) + 1).reduce(
    (units, below) => units.flatMap((unit) => childrenOf(unit, below)),
    [whole],
  );

/** Pairs one level's units, from the surest evidence to the weakest. `families` are the parts of paired parents. */
function pairLevel(level: Level, scope: Scope, families: Scope[], whole: Unit) {
  const [olds, news] = scope;
  const anywhere = (): Scope => (level !== "section" && isOpen(scope) ? [allOf(whole, level), news] : [[], []]);
  const inPlay = new Set(olds);

  for (const family of families) pairTwins(family, "key");
  if (level === "section") pairIfHeadingsStayed(scope);
  // The whole text is read only if something may have moved.
  const mayHaveMoved = twinsIn(scope, "key").length > 0;
  const moves = (mayHaveMoved ? twinsIn(anywhere(), "key") : []).filter(
    ([old]) => inPlay.has(old) && wordsOf(old.text).length >= WORDS_OF_A_MOVE[level],
  );
  const arrivals = new Set(moves.map(([, now]) => now));
  const resemblances = families.flatMap(resemblancesIn);
  if (level === "section") pairHeadings(scope, resemblances.filter(isRelated));
  pairWhere(resemblances, (one) => isClose(one) && !arrivals.has(one.now));
  for (const [old, now] of moves) if (isFree(old)) pair(old, now);
  pairWhere(resemblances, isRelated);
  if (isOpen(scope)) pairUnderOwners(scope);
  for (let round = 0; round < 2 && isOpen(scope); round++) {
    pairNeighbours(olds);
    if (round === 0) pairWhere(resemblancesIn(anywhere()), (one) => inPlay.has(one.old) && isMovedAndEdited(one));
    pairInPlace(olds, level);
  }
  for (const units of scope) preferPlace(units, level);
  if (level !== "section") for (const units of scope) units.forEach(joinPieces);
}

/** Cuts both texts into unchanged stretches and the sentences between them, each with its partner if it has one. */
export function matchTexts(before: string, after: string): Scope {
  const wholes = [wholeOf(before), wholeOf(after)] as const;
  pair(...wholes);
  // An empty pair at each end gives every unit two neighbours.
  const edges = [0, 1].map(() => [wholeOf(""), wholeOf("")] as const);
  for (const edge of edges) pair(...edge);
  let scope = ([0, 1] as const).map((side) => [edges[0]?.[side], wholes[side], edges[1]?.[side]]) as Scope;
  for (const level of LEVELS) {
    const families = scope[0].flatMap((unit): Scope[] =>
      unit.partner && !isUnchanged(unit) ? [[childrenOf(unit, level), childrenOf(unit.partner, level)]] : [],
    );
    scope = [descend(scope[0], level), descend(scope[1], level)];
    pairLevel(level, scope, families, wholes[0]);
  }
  return [scope[0].slice(1, -1), scope[1].slice(1, -1)];
}
