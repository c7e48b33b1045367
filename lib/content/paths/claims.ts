import type { Db } from "@/db/dialect";
import { findAbove, type Outlook, probePath } from "@/db/paths/lookups";
import type { Placement } from "@/db/paths/tenures";
import type { Caller } from "@/lib/access/caller";
import { Refusal } from "@/lib/contract/refusal";
import { nameOf, numberedPath, pathProblem } from "@/lib/paths";

export const pathTaken = (path: string) =>
  new Refusal("path-taken", `Something is at ${path} already, so nothing was written. Choose another name or folder.`);

/** Refuses a path one of whose folders would be where the caller sees an item or a file. */
export async function requireFolders(db: Db, { userId }: Caller, path: string) {
  const above = await findAbove(db, { userId }, path);
  if (above !== undefined) throw pathTaken(above);
}

/** Refuses a path at which the caller sees an item, a file or a folder. What they cannot see never clashes. */
export async function requireFreePath(db: Db, caller: Caller, path: string) {
  if ((await probePath(db, { userId: caller.userId }, path)).isTaken) throw pathTaken(path);
  await requireFolders(db, caller, path);
}

type FreePath = Pick<Placement, "path" | "numbered">;

/** `path` if it is free, and otherwise with a number after its name. */
export async function freeName(db: Db, outlook: Outlook, path: string): Promise<FreePath> {
  const { isTaken, lastNumber } = await probePath(db, outlook, path);
  if (!isTaken) return { path };
  const isFree = async (number: number) => !(await probePath(db, outlook, numberedPath(path, number))).isTaken;
  // The first try is nearly always free. Doubling, then halving, gets past a long run of names that people gave.
  let [taken, free] = [lastNumber, lastNumber + 1];
  for (let step = 2; !(await isFree(free)); step *= 2) [taken, free] = [free, free + step];
  while (free - taken > 1) {
    const middle = Math.floor((taken + free) / 2);
    if (await isFree(middle)) free = middle;
    else taken = middle;
  }
  return { path: numberedPath(path, free), numbered: { path, number: free } };
}

/** For a write that must not fail: a free name in the same folder or, if that cannot hold one, in the root. */
export async function freePath(db: Db, outlook: Outlook, path: string): Promise<FreePath> {
  const free = (await findAbove(db, outlook, path)) === undefined && (await freeName(db, outlook, path));
  return free && !pathProblem(free.path) ? free : freeName(db, outlook, nameOf(path));
}
