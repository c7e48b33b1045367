import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { scopeOf } from "@/db/paths/scope";
import { tenureOf } from "@/db/paths/tenures";
import { lastChangeSeq, lastSeq } from "@/db/queries/changes";
import { nextId, nextKey } from "@/db/queries/items";
import type { Collection } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import { followers } from "@/lib/followers/registry";
import { followToEnd } from "@/lib/followers/steps";
import { numberedPath, pathFromTitle } from "@/lib/paths";
import { itemMaker } from "./prose";

const rowsPerInsert = 500;
const rowsPerTransaction = 2000;

interface Options {
  collection?: Collection;
  visibility?: Visibility;
  ownerId?: string | null;
  /** The folder of the item with this id. The root when left out. */
  folderFor?: (id: number) => string;
  /** False leaves the items out of the search index, which takes most of the time. */
  isSearchable?: false;
  onProgress?: (done: number) => void;
}

/** Writes the rows that creating each item through the API would, many to a statement. */
async function insertItems(tx: Tx, texts: { title: string; body: string }[], options: Options) {
  const { collection = "documents", visibility = "team", ownerId = null } = options;
  const firstSeq = (await lastChangeSeq(tx)) + 1;
  const stamp = { version: 1, updated_at: new Date().toISOString() };
  const common = { ...stamp, state: "live", visibility, owner_id: ownerId, created_at: stamp.updated_at } as const;
  const next = tx.sql.selectNoFrom([nextKey.as("key"), nextId(collection).as("id")]);
  const first = await next.executeTakeFirstOrThrow();
  const created = texts.map((text, index) => ({
    ...common,
    ...text,
    collection,
    key: first.key + index,
    id: first.id + index,
    change_seq: firstSeq + index,
  }));
  await tx.sql.insertInto("items").values(created).execute();
  const revisions = created.map(({ key, title, body, change_seq }) => {
    const content = Buffer.from(body);
    return {
      ...stamp,
      item_key: key,
      seq: change_seq,
      action: "created",
      author_id: ownerId,
      title,
      is_delta: 0,
      left_trash: 0,
      content,
    } as const;
  });
  await tx.sql.insertInto("revisions").values(revisions).execute();
  const change = { version: 1, deleted: 0, action: "created", changed_at: stamp.updated_at, user_id: ownerId } as const;
  const changes = created.map(({ key, change_seq }) => ({ ...change, seq: change_seq, item_key: key }));
  await tx.sql.insertInto("changes").values(changes).execute();
  const tenures = created.map((item) => {
    const path = numberedPath(pathFromTitle(options.folderFor?.(item.id) ?? "", item.title), item.key);
    const placement = { path, scope: scopeOf(item), isNamed: false, isUnique: true };
    return tenureOf({ item_key: item.key }, placement, item.change_seq, 1);
  });
  await tx.sql.insertInto("paths").values(tenures).execute();
}

const skipToEnd = (database: Database) =>
  database.write((tx) => tx.sql.updateTable("followers").set({ seq: lastSeq }).execute());

/** Adds `count` items of 2 KB at version 1, with their revisions, changes and search entries. */
export async function seed(database: Database, count: number, options: Options = {}) {
  const makeItem = itemMaker((await lastChangeSeq(database)) + 1);
  for (let done = 0; done < count; ) {
    const end = Math.min(count, done + rowsPerTransaction);
    await database.write(async (tx) => {
      for (let at = done; at < end; at += rowsPerInsert) {
        await insertItems(tx, Array.from({ length: Math.min(rowsPerInsert, end - at) }, makeItem), options);
      }
    });
    if (options.isSearchable === false) await skipToEnd(database);
    else for (const follower of followers) await followToEnd(database, follower);
    done = end;
    options.onProgress?.(done);
  }
}
