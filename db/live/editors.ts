import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { executeTogether } from "../prepared";
import { ago } from "../time";
import type { LiveEditorTable } from "./tables";

export type EditorKey = Pick<LiveEditorTable, "item_key" | "caller" | "editor">;

/** A draft that is older than this comes back through the merge alone. */
const keptDays = 90;

const announcement = (tx: Tx, itemKey: number) =>
  tx.sql.updateTable("live_items").set({ editors_version: sql`editors_version + 1` }).where("item_key", "=", itemKey);

/** Shuts out the editor's earlier connection, so the count of its stored edits that this returns is final. */
export async function connectEditor(tx: Tx, key: EditorKey, connection: string, name: string | null) {
  const present = { connection, name, cursor: null, cursor_step: 0, seen_at: ago(0) };
  await announcement(tx, key.item_key).execute();
  const { count } = await tx.sql
    .insertInto("live_editors")
    .values({ ...key, ...present, count: 0 })
    .onConflict((conflict) => conflict.columns(["item_key", "caller", "editor"]).doUpdateSet(present))
    .returning("count")
    .executeTakeFirstOrThrow();
  return count;
}

/** Ends the editor's connection, or only the one that is named. Returns the count of its stored edits. */
export async function disconnectEditor(tx: Tx, key: EditorKey, connection?: string) {
  const row = await tx.sql
    .updateTable("live_editors")
    .set({ connection: null, cursor: null })
    .where((where) => where.and({ ...key, connection }))
    .returning("count")
    .executeTakeFirst();
  if (row) await announcement(tx, key.item_key).execute();
  return row?.count ?? 0;
}

export type Sighting = EditorKey & Pick<LiveEditorTable, "cursor" | "cursor_step"> & { connection: string };

export async function storeSightings(tx: Tx, sightings: Sighting[]) {
  for (const { cursor, cursor_step, ...editor } of sightings) {
    const update = tx.sql
      .updateTable("live_editors")
      .set({ cursor, cursor_step, seen_at: ago(0) })
      .where((where) => where.and(editor));
    await executeTogether(tx, announcement(tx, editor.item_key).compile(), update.compile());
  }
}

/** A server that dies tells nobody, so its editors lapse. */
export const listConnected = (db: Db, itemKey: number, lapseMilliseconds: number) =>
  db.sql
    .selectFrom("live_editors")
    .select(["connection", "caller", "name", "cursor", "cursor_step"])
    .where("item_key", "=", itemKey)
    .where("connection", "is not", null)
    .$narrowType<{ connection: string }>()
    .where("seen_at", ">", ago(lapseMilliseconds))
    .execute();

export type ConnectedEditor = Awaited<ReturnType<typeof listConnected>>[number];

export async function deleteOldEditors(tx: Tx) {
  await tx.sql
    .deleteFrom("live_editors")
    .where((where) =>
      where.or([
        where("seen_at", "<", ago(keptDays * 86_400_000)),
        // One that never typed has nothing to ask.
        where.and([where("count", "=", 0), where("seen_at", "<", ago(3_600_000))]),
      ]),
    )
    .execute();
}
