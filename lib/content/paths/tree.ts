import type { Db } from "@/db/dialect";
import { folderOrder, nameOrder } from "@/db/paths/order";
import { listItemsAt, listSubfolders, listThings } from "@/db/paths/tree";
import type { Caller } from "@/lib/access/caller";
import { invalidField } from "@/lib/contract/refusal";
import type { TreeEntry, TreePage, TreeQuery } from "@/lib/contract/tree";
import { tagOf } from "@/lib/files/presenters";
import { typeOf } from "@/lib/files/types";
import { indexNames, isInside, joinPath, nameOf, pathKey } from "@/lib/paths";

/** A place among a folder's entries. Its subfolders come first. */
interface Place {
  among: "folders" | "things";
  order?: string;
}

type Row = Place & { entry: TreeEntry };

const depthOf = (folder: string) => (folder === "" ? 0 : folder.split("/").length);

/** The entry of `folder` that `path` is, or is in. */
const entryOn = (folder: string, path: string) => path.split("/", depthOf(folder) + 1).join("/");

/** Up to `limit` entries beyond a place, nearest first. */
async function walk(db: Db, { userId }: Caller, folder: string, start: Place, backwards: boolean, limit: number) {
  const rows: Row[] = [];
  const parts: Place["among"][] = backwards ? ["things", "folders"] : ["folders", "things"];
  for (const among of parts.slice(parts.indexOf(start.among))) {
    const from = among === start.among ? start.order : undefined;
    const stretch = { folder: folderOrder(folder), from, backwards, limit: limit - rows.length };
    if (stretch.limit === 0) break;
    if (among === "folders") {
      for (const { order, path: below } of await listSubfolders(db, userId, stretch)) {
        const name = nameOf(entryOn(folder, below));
        const entry = { kind: "folder", name, path: joinPath(folder, name) } as const;
        rows.push({ among, order: order.slice(stretch.folder.length), entry });
      }
    } else {
      for (const thing of await listThings(db, userId, stretch)) {
        rows.push({ among, order: thing.order, entry: presentThing(thing) });
      }
    }
  }
  return rows;
}

function presentThing(thing: Awaited<ReturnType<typeof listThings>>[number]): TreeEntry {
  const [path, name] = [thing.path, nameOf(thing.path)];
  if (thing.size !== null) {
    const { file_id: id, file_version: version, size, visibility } = thing;
    const content = { version, etag: tagOf(thing), size, type: typeOf(name) };
    return { kind: "file", name, path, id, ...content, visibility: visibility ?? "team" };
  }
  const { collection, id, title, version, visibility } = thing;
  return { kind: "item", name, path, collection, id, title, version, visibility };
}

const cursorAt = (side: "after" | "before", row?: Place) =>
  row ? Buffer.from(`${side} ${row.among} ${row.order}`).toString("base64url") : null;

function readCursor(cursor: string) {
  const text = Buffer.from(cursor, "base64url").toString();
  const [, side, among, order] = /^(after|before) (folders|things) ([^\0]+)$/.exec(text) ?? [];
  if (!side) throw invalidField("cursor", "must be the `next` or `previous` of an earlier answer");
  return { backwards: side === "before", place: { among, order } as Place };
}

/** The places from which a walk back leaves out the entry on the way to `path`, and a walk on begins with it. */
function placeOf(folder: string, path: string): Place {
  if (!isInside(path, folder)) throw invalidField("around", "must be a path in or below `folder`");
  const entry = entryOn(folder, path);
  if (entry === path) return { among: "things", order: nameOrder(nameOf(path)) };
  // Without its last two characters, it comes just before the subfolder.
  return { among: "folders", order: folderOrder(entry).slice(folderOrder(folder).length, -2) };
}

async function pageOf(db: Db, caller: Caller, { folder, cursor, around, limit }: TreeQuery) {
  const from = cursor === undefined ? undefined : readCursor(cursor);
  const middle = !from && around !== undefined ? placeOf(folder, around) : undefined;
  const place = from?.place ?? middle ?? { among: "folders" };
  const wantedBefore = from?.backwards ? limit : Math.floor(limit / 2);
  const earlier = from?.backwards || middle ? await walk(db, caller, folder, place, true, wantedBefore + 1) : [];
  const before = earlier.slice(0, wantedBefore).reverse();
  const wantedAfter = limit - before.length;
  const later = from?.backwards ? [] : await walk(db, caller, folder, place, false, wantedAfter + 1);
  const rows = [...before, ...later.slice(0, wantedAfter)];
  const hasPrevious = from?.backwards === false || earlier.length > wantedBefore;
  return {
    items: rows.map(({ entry }) => entry),
    next: from?.backwards || later.length > wantedAfter ? cursorAt("after", rows.at(-1)) : null,
    previous: hasPrevious ? cursorAt("before", rows[0] ?? place) : null,
  };
}

/** The page that a folder opens. */
export async function indexOf(db: Db, userId: string | null, folder: string) {
  const keys = indexNames.map((name) => joinPath(pathKey(folder), name));
  const found = await listItemsAt(db, userId, keys);
  const [first] = found.sort((a, b) => keys.indexOf(a.path_key) - keys.indexOf(b.path_key));
  return first ? { collection: first.collection, id: first.id } : null;
}

/** One page of what the caller sees in a folder. A folder that holds nothing for them is empty, as an unknown one is. */
export async function getTree(db: Db, caller: Caller, query: TreeQuery): Promise<TreePage> {
  return { ...(await pageOf(db, caller, query)), index: await indexOf(db, caller.userId, query.folder) };
}
