import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { lastChangeSeq } from "@/db/queries/changes";
import type { Collection } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import { indexNextBatch } from "@/lib/search/index-items";
import { itemMaker } from "./prose";

const rowsPerInsert = 500;
const rowsPerTransaction = 2000;

interface Options {
  collection?: Collection;
  visibility?: Visibility;
  ownerId?: string | null;
  onProgress?: (done: number) => void;
}

/** Writes the rows that creating each item through the API would, many to a statement. */
async function insertItems(tx: Tx, texts: { title: string; body: string }[], options: Options) {
  const { collection = "documents", visibility = "team", ownerId = null } = options;
  const firstSeq = (await lastChangeSeq(tx)) + 1;
  const stamp = { version: 1, updated_at: new Date().toISOString() };
  const common = { ...stamp, state: "live", visibility, owner_id: ownerId, created_at: stamp.updated_at } as const;
  const created = await tx.sql
    .insertInto(collection)
    .values(texts.map((text, index) => ({ ...common, ...text, change_seq: firstSeq + index })))
    .returning(["id", "change_seq"])
    .execute();
  const revisions = created.map(({ id, change_seq }) => {
    const { title, body } = texts[change_seq - firstSeq] as (typeof texts)[number];
    const content = Buffer.from(body);
    return {
      ...stamp,
      collection,
      item_id: id,
      action: "created",
      author_id: ownerId,
      title,
      is_delta: 0,
      left_trash: 0,
      content,
    } as const;
  });
  await tx.sql.insertInto("revisions").values(revisions).execute();
  await tx.sql
    .insertInto("changes")
    .values(created.map(({ id, change_seq }) => ({ seq: change_seq, collection, item_id: id, version: 1, deleted: 0 })))
    .execute();
}

/** Adds `count` items of 2 KB at version 1, with their revisions, changes and search entries. */
export async function seed(database: Database, count: number, options: Options = {}) {
  const makeItem = itemMaker((await lastChangeSeq(database)) + 1);
  for (let done = 0; done < count; ) {
    const end = Math.min(count, done + rowsPerTransaction);
    await database.write(async (tx) => {
      for (let at = done; at < end; at += rowsPerInsert) {
        await insertItems(tx, Array.from({ length: Math.min(rowsPerInsert, end - at) }, makeItem), options);
      }
      const latest = await lastChangeSeq(tx);
      while ((await indexNextBatch(tx)) < latest);
    });
    done = end;
    options.onProgress?.(done);
  }
}
