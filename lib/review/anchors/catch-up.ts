import type { Db } from "@/db/dialect";
import { bodyReader, listVersions, listWholeVersions } from "@/db/review/versions";
import { lengthOf, type Place } from "./place";
import type { findReturned, followStep, Lead, Search, Step } from "./step";

/** Runs the comparisons, on this thread or another. */
export interface Comparer {
  followStep(step: Step): Promise<ReturnType<typeof followStep>>;
  findReturned(search: Search): Promise<ReturnType<typeof findReturned>>;
}

/** For one catching up. Work is counted, never timed, so that every server gives the same answer. */
const bounds = { steps: 500, characters: 30_000_000, searches: 200 };

/** Every version on the way or, if they are too many, an even choice of them. */
async function stopsOf(db: Db, itemKey: number, starts: number[], target: number, characters: number) {
  const from = Math.min(...starts);
  const most = Math.min(bounds.steps, Math.ceil(bounds.characters / (characters + 1)));
  const all = await listVersions(db, itemKey, from, target, most + 1);
  if (all.length <= most) return all;
  const whole = await listWholeVersions(db, itemKey, from, target);
  const chosen = whole.filter((_, at) => (at + 1) % Math.ceil(whole.length / most) === 0).map(({ version }) => version);
  // Any of those left out may have been a restore.
  return [...new Set([...chosen, ...starts, target])]
    .filter((version) => version > from)
    .sort((a, b) => a - b)
    .map((version) => ({ version, restored_version: version === target ? from : null }));
}

/** Brings places from their versions to `target`, which none is past. They are lost if the item is erased meanwhile. */
export async function catchUp(db: Db, comparer: Comparer, itemKey: number, given: Place[], target: number) {
  const starts = [...new Set(given.map(({ version }) => version))].filter((version) => version < target);
  if (starts.length === 0) return given;
  const places = [...given];
  const read = bodyReader(db, itemKey);
  const left = { ...bounds };

  async function bringBack(leads: Lead[], moved: Place[], { before, after, isRestore }: Omit<Step, "places">) {
    for (const version of new Set(leads.map(({ memory }) => memory.version))) {
      if (left.searches-- <= 0 || left.characters < -bounds.characters) return;
      const sought = leads.filter(({ memory }) => memory.version === version);
      const remembered = (await bodyReader(db, itemKey)(version)) ?? "";
      left.characters -= remembered.length + after.length;
      const ranges = sought.map(({ memory }) => memory.range);
      const found = await comparer.findReturned({ remembered, before, after, isRestore, ranges });
      sought.forEach(({ index }, at) => {
        const [place, range = null] = [moved[index] as Place, found[at]];
        if (lengthOf(range) > lengthOf(place.range)) place.range = range;
      });
    }
  }

  let reached = Math.min(...starts);
  let before = (await read(reached)) ?? "";
  for (const { version, restored_version } of await stopsOf(db, itemKey, starts, target, before.length)) {
    if (left.characters < 0 && version !== target && !starts.includes(version)) continue;
    const after = (await read(version)) ?? "";
    left.characters -= after.length;
    const moving = places.flatMap((place, index) => (place.version === reached ? [index] : []));
    const step = { before, after, version, isRestore: restored_version !== null };
    const { places: moved, leads } = await comparer.followStep({
      ...step,
      places: moving.map((at) => places[at] as Place),
    });
    await bringBack(leads, moved, step);
    moving.forEach((index, at) => {
      places[index] = moved[at] as Place;
    });
    [reached, before] = [version, after];
  }
  return places;
}
