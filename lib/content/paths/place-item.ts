import type { Db, Tx } from "@/db/dialect";
import { ownScope, scopeOf, teamScope } from "@/db/paths/scope";
import { deleteTenures, endTenure, isNamed, type Placement } from "@/db/paths/tenures";
import type { ItemRow } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import type { Changes, CreateRequest } from "@/lib/contract/items";
import { invalidField } from "@/lib/contract/refusal";
import { folderOf, hasRoomForNames, joinPath, nameOf, pathFromTitle, pathProblem } from "@/lib/paths";
import { freeName, freePath, requireFolders, requireFreePath } from "./claims";
import { askedPath } from "./history";

type Placed = Pick<ItemRow, "title" | "visibility" | "owner_id">;

/** Whether the caller sees all of a scope, so that SQL may refuse them a path that is taken in it. */
export const seesAllOf = ({ userId }: Caller, scope: string) => scope === teamScope || scope === ownScope(userId);

/** The ways to a path. A name that is made here depends only on what the writer and the item's scope both see. */
function placer(db: Db, caller: Caller, item: Placed) {
  const scope = scopeOf(item);
  const [outlook, common] = [
    { userId: caller.userId, scope },
    { scope, isUnique: seesAllOf(caller, scope) },
  ];
  const byTitle = async (folder: string): Promise<Placement> => ({
    ...common,
    isNamed: false,
    ...(await freeName(db, outlook, pathFromTitle(folder, item.title))),
  });
  return {
    byTitle,
    async byTitleIn(folder: string) {
      if (!hasRoomForNames(folder)) throw invalidField("folder", "is too long or too deep to hold a name");
      await requireFolders(db, caller, joinPath(folder, "name"));
      return byTitle(folder);
    },
    async at(path: string, isNamed: boolean): Promise<Placement> {
      await requireFreePath(db, caller, path);
      return { ...common, isNamed, path };
    },
    async near(path: string, isNamed: boolean): Promise<Placement> {
      return { ...common, isNamed, ...(await freePath(db, outlook, path)) };
    },
  };
}

const bothGiven = () => invalidField("folder", "cannot be sent with a new `path`, which names its own folder");

export function placeNewItem(db: Db, caller: Caller, item: Placed, { path, folder, etag }: CreateRequest) {
  const place = placer(db, caller, item);
  if (path === undefined) return place.byTitleIn(folder ?? "");
  if (folder !== undefined) throw bothGiven();
  return etag === undefined ? place.at(path, true) : place.near(path, true);
}

export interface Relocation extends Changes {
  /** Where a folder's move, which has checked for clashes, takes the item. */
  carriedTo?: Placement;
  /** The item has lost its path, and takes a free one near it. */
  displaced?: true;
}

/** Ends the item's tenure if this version leaves its path, and returns where it goes. Throws if that is taken. */
export async function relocateItem(
  tx: Tx,
  caller: Caller,
  { before, item, seq }: { before: ItemRow; item: ItemRow; seq: number },
  request: Relocation,
): Promise<Placement | undefined> {
  const holder = { item_key: item.key };
  if (item.state !== "live" || request.carriedTo) {
    await (item.state === "erased" ? deleteTenures(tx, holder) : endTenure(tx, holder, seq));
    return request.carriedTo;
  }
  const [home, name] = [folderOf(before.path), nameOf(before.path)];
  const path = await askedPath(tx, caller, before, request);
  const folder = request.folder === home ? undefined : request.folder;
  if (path !== undefined && request.folder !== undefined) throw bothGiven();
  const isDisplaced = request.displaced || before.state === "trashed";
  const isRetitled =
    item.title !== before.title &&
    hasRoomForNames(home) &&
    pathFromTitle(home, item.title) !== pathFromTitle(home, before.title);
  const isMoved = path !== undefined || folder !== undefined || isDisplaced;
  if (!isMoved && !isRetitled) return undefined;
  const wasNamed = await isNamed(tx, item.key);
  if (!isMoved && wasNamed) return undefined;

  // First, so that the item does not clash with itself.
  await endTenure(tx, holder, seq);
  const place = placer(tx, caller, item);
  if (path !== undefined) return place.at(path, wasNamed || nameOf(path) !== name);
  if (folder !== undefined) {
    if (!wasNamed) return place.byTitleIn(folder);
    if (pathProblem(joinPath(folder, name))) throw invalidField("folder", "is too long or too deep to hold this name");
    return place.at(joinPath(folder, name), true);
  }
  if (!isDisplaced) return place.byTitle(home);
  const follows = !wasNamed && hasRoomForNames(home);
  const kept = follows && isRetitled ? undefined : await place.near(before.path, wasNamed);
  // By the title, so that `Plan (2).md` does not become `Plan (2) (2).md`.
  return kept && (!follows || kept.path === before.path) ? kept : place.near(pathFromTitle(home, item.title), false);
}
