import type { Db } from "@/db/dialect";
import { listTenures } from "@/db/paths/history";
import type { ItemHead } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import type { Changes, VersionSummary } from "@/lib/contract/items";
import { isMove } from "@/lib/paths";

/** An item's paths over a range of its versions. A private path that the caller never could see is null. */
async function pathsOver(db: Db, caller: Caller, item: ItemHead, first: number, last: number) {
  const tenures = await listTenures(db, item.key, caller.userId, first, last);
  const known = new Set([item.path, ...tenures.filter(({ is_known }) => is_known).map(({ path }) => path)]);
  return {
    known,
    tenureAt: (version: number) => tenures.findLast(({ since_version }) => since_version <= version),
    shown: (path: string) => (known.has(path) ? path : null),
  };
}

/** The path that an item had at a version, or its current one if the caller may not know that. */
export async function pathAtVersion(db: Db, caller: Caller, item: ItemHead, version: number): Promise<string> {
  if (version === item.version) return item.path;
  const { tenureAt, shown } = await pathsOver(db, caller, item, version, version);
  return shown(tenureAt(version)?.path ?? item.path) ?? item.path;
}

/**
 * The path that a write asks to move to, if any. A program may keep an item that it read and send it back whole with a
 * newer tag. The path that the item had then must not undo a move since.
 */
export async function askedPath(db: Db, caller: Caller, item: ItemHead, { path, updated_at }: Changes) {
  if (path === undefined || path === item.path) return undefined;
  if (updated_at === undefined || updated_at === item.updated_at) return path;
  return (await pathsOver(db, caller, item, 0, item.version)).known.has(path) ? undefined : path;
}

/** Marks the versions that moved or renamed an item. */
export async function withMoves<Row extends { version: number }>(db: Db, caller: Caller, item: ItemHead, rows: Row[]) {
  if (rows.length === 0) return [];
  const versions = rows.map(({ version }) => version);
  const { tenureAt, shown } = await pathsOver(db, caller, item, Math.min(...versions) - 1, Math.max(...versions));
  return rows.map((row): Row & Pick<VersionSummary, "moved"> => {
    const [from, to] = [tenureAt(row.version - 1), tenureAt(row.version)];
    const isMoved = from && to && isMove(from.path, to.path, to.is_named === 1);
    return { ...row, moved: isMoved ? { from: shown(from.path), to: shown(to.path) } : null };
  });
}
