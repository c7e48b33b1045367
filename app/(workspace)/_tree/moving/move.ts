import { ApiError, ConflictError, type ItemRef, NotFoundError } from "@/lib/client";
import { etagOf } from "@/lib/contract/collections";
import { folderOf, isInside, nameOf, pathKey, pathProblem } from "@/lib/paths";
import { client } from "../../_data/client";
import { noteOwnWrite, rememberWrite } from "../../_data/item-cache";
import { browsePathOf } from "../../_items/address";
import { folderInAddress } from "../folder-link";
import { describeFolder, type Entry } from "../model/entries";
import { afterMove, type FolderMemory } from "../model/folder-memory";

export type Movable =
  | Pick<Exclude<Entry, { kind: "item" }>, "kind" | "path">
  | ({ kind: "item"; path: string; title: string; version: number } & ItemRef);

interface Moved {
  path: string;
  /** How many things in a folder stayed, because this person may only read them. */
  leftBehind?: number;
  undo: () => Promise<Moved>;
}

/** Throws an error whose message is for the person, who may then try again. */
export type Mover = (to: string) => Promise<Moved>;

const gone = (path: string) => new Error(`“${nameOf(path)}” was moved or deleted meanwhile.`);

export const taken = (path: string) =>
  new Error(`There is already a “${nameOf(path)}” ${folderOf(path) ? "in" : "at"} ${describeFolder(folderOf(path))}.`);

/** Undefined if nothing that this person can see is in it. */
export const findFolder = (path: string) =>
  client.folders.get(path).catch((error) => (error instanceof NotFoundError ? undefined : Promise.reject(error)));

/** A save that left the item where it was seen does not stand in the way, since a move sends no text. */
function itemMover(item: Extract<Movable, { kind: "item" }>): Mover {
  const { collection, id } = item;
  let seen: { path: string; version: number } = item;
  return async function move(to, byFolder = nameOf(to) === nameOf(seen.path)): Promise<Moved> {
    const { path: from, version } = seen;
    // A name that follows the title goes on doing so only if the folder alone is sent.
    const changes = byFolder ? { folder: folderOf(to) } : { path: to };
    try {
      const saved = await client[collection].save({ id, version, etag: etagOf(version) }, changes);
      rememberWrite(collection, saved);
      seen = saved;
      return { path: saved.path, undo: () => move(from, byFolder) };
    } catch (error) {
      if (!(error instanceof ConflictError)) throw error;
      if (error.deleted) throw new Error(`“${item.title}” was moved to the trash meanwhile.`);
      seen = error.current;
      if (seen.path === from) return move(to, byFolder);
      throw new Error(`“${item.title}” was moved to ${seen.path} meanwhile.`);
    }
  };
}

type Seen = { path: string; etag: string; left_behind?: number } | undefined;

interface Guarded {
  look: (path: string) => Promise<Seen>;
  send: (from: string, seen: Seen, to: string) => Promise<Seen>;
}

/** The ETag is read as the person begins, and again once they have been told that it changed. */
function guardedMover(path: string, kind: Guarded, seen = kind.look(path)): Mover {
  seen.catch(() => {});
  return async (to) => {
    try {
      const moved = await kind.send(path, await seen.catch(() => kind.look(path)), to);
      return {
        path: to,
        leftBehind: moved?.left_behind,
        undo: () => guardedMover(to, kind, Promise.resolve(moved))(path),
      };
    } catch (error) {
      if (!(error instanceof ApiError && [404, 412].includes(error.status))) throw error;
      seen = kind.look(path);
      if (!(await seen)) throw gone(path);
      throw new Error(`“${nameOf(path)}” has changed since you looked. Check it, then try again.`);
    }
  };
}

const files: Guarded = {
  look: (path) => client.files.head(path),
  send: (from, seen, to) => (seen ? client.files.move(seen, to) : Promise.reject(gone(from))),
};

const folders = (memory: FolderMemory): Guarded => ({
  look: findFolder,
  async send(from, seen, to) {
    if (!seen && !memory.holdsEmpty(from)) throw gone(from);
    const moved = seen && (await client.folders.move(seen, to));
    memory.noteMove(from, to);
    const open = folderInAddress(location.pathname);
    if (open) history.replaceState(null, "", browsePathOf(afterMove(open, from, to)));
    return moved;
  },
});

/** Call it when the person begins: what they see then guards the move. */
export function beginMove(entry: Movable, memory: FolderMemory): Mover {
  const move =
    entry.kind === "item"
      ? itemMover(entry)
      : guardedMover(entry.path, entry.kind === "file" ? files : folders(memory));
  return async (to) => {
    const problem = pathProblem(to);
    if (problem) throw new Error(problem);
    if (entry.kind === "folder" && pathKey(to) !== pathKey(entry.path)) {
      if (isInside(to, entry.path)) throw new Error("A folder cannot move into itself.");
      // Two folders that were joined could not be parted by Undo.
      if (memory.holdsEmpty(to) || (await findFolder(to))) throw taken(to);
    }
    return move(to).finally(noteOwnWrite);
  };
}
