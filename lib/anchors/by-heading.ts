import { type Resemblance, type Scope, twinsIn } from "./by-content";
import { isFree, pair, type Unit } from "./units";
import { likeness } from "./words";

const unnumbered = ({ title }: Unit) => title.replace(/\d+/g, "");

/** The usual save, which leaves every heading as it was, needs no reading of the sections' words. */
export function pairIfHeadingsStayed(scope: Scope) {
  const twins = twinsIn(scope, "title");
  const names = new Set(twins.map(([old]) => unnumbered(old)));
  if (scope.every((units) => units.filter(isFree).length === names.size)) for (const twin of twins) pair(...twin);
}

/** A section stays with its heading, unless it went whole under a new one or the headings were numbered anew. */
export function pairHeadings(scope: Scope, related: Resemblance[]) {
  const twins = twinsIn(scope, "title");
  const named = new Set(twins.flat());
  for (const { old, now } of related) {
    if (named.has(old) && named.has(now) && unnumbered(old) !== unnumbered(now)) continue;
    if (old.title !== now.title && likeness(old.text, now.text).both >= 0.85) pair(old, now);
  }
  for (const [old, now] of twins) if (isFree(old) && isFree(now)) pair(old, now);
}
