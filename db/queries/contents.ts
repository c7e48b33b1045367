import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { fromNow } from "../time";

/** Earlier than any time, whatever a server's clock says, so that nothing can bring a discarded content back. */
const discarded = { hash: null, expires_at: "" };

/** Far longer than an upload may pause. It is how long the part of one lingers if its server dies. */
const leaseMilliseconds = 10 * 60_000;

/** `place` is the offset of the first byte. The chunk at 0 starts a content. */
export interface Chunk {
  content_id: string;
  place: number;
  bytes: Buffer;
}

export async function appendChunk(tx: Tx, chunk: Chunk) {
  const lease = { expires_at: fromNow(leaseMilliseconds) };
  const id = chunk.content_id;
  const renewal =
    chunk.place === 0
      ? tx.sql.insertInto("contents").values({ id, ...lease })
      : tx.sql.updateTable("contents").set(lease).where("id", "=", id).where("expires_at", ">", discarded.expires_at);
  const { numAffectedRows } = await tx.sql.executeQuery(renewal.compile());
  if (!numAffectedRows) throw new Error("An upload was discarded while it was still arriving.");
  await tx.sql.insertInto("chunks").values(chunk).execute();
}

/** Keeps a whole content under its hash, or discards it if those bytes are stored already. */
export async function keepContent(tx: Tx, id: string, hash: string) {
  const twin = await tx.sql.selectFrom("contents").select("id").where("hash", "=", hash).executeTakeFirst();
  const outcome = twin ? discarded : { hash, expires_at: null };
  await tx.sql.updateTable("contents").set(outcome).where("id", "=", id).execute();
}

/** Does nothing to a content that has been kept. */
export async function discardUpload(tx: Tx, id: string) {
  await tx.sql.updateTable("contents").set(discarded).where("id", "=", id).where("hash", "is", null).execute();
}

export async function discardIfUnused(tx: Tx, hash: string) {
  const uses = tx.sql.selectFrom("file_versions").select("id").where("hash", "=", hash);
  await tx.sql
    .updateTable("contents")
    .set(discarded)
    .where("hash", "=", hash)
    .where(({ not, exists }) => not(exists(uses)))
    .execute();
}

export const findLeftover = (db: Db) =>
  db.sql
    .selectFrom("contents")
    .select("id")
    .where("expires_at", "<=", new Date().toISOString())
    .limit(1)
    .executeTakeFirst();

/** Deletes up to `most` chunks of one content that was discarded or has expired, and the content with its last. */
export async function deleteLeftover(tx: Tx, most: number) {
  const { id } = (await findLeftover(tx)) ?? {};
  if (id === undefined) return;
  await discardUpload(tx, id);
  const places = tx.sql.selectFrom("chunks").select("place").where("content_id", "=", id).limit(most);
  const { numDeletedRows } = await tx.sql
    .deleteFrom("chunks")
    .where("content_id", "=", id)
    .where("place", "in", places)
    .executeTakeFirstOrThrow();
  if (numDeletedRows < most) await tx.sql.deleteFrom("contents").where("id", "=", id).execute();
}

const chunkQuery = prepared<{ hash: string; offset: number }>()((db, { hash, offset }) =>
  db
    .selectFrom("chunks")
    .select(["place", "bytes"])
    .where("content_id", "=", db.selectFrom("contents").select("id").where("hash", "=", hash))
    .where("place", "<=", offset)
    .orderBy("place", "desc")
    .limit(1),
);

/** The chunk that holds the byte at `offset`. */
export const findChunk = (db: Db, hash: string, offset: number) => chunkQuery(db, { hash, offset }).then(firstRow);
