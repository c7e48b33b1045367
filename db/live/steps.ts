import { sql } from "kysely";
import { liveTimes } from "@/lib/contract/limits";
import type { Db, Tx } from "../dialect";
import { changedAny, executeTogether, prepared } from "../prepared";
import { ago } from "../time";
import type { LiveStepTable } from "./tables";

const insertQuery = prepared<LiveStepTable>()((db, row) =>
  db.insertInto("live_steps").values({
    item_key: row.item_key,
    step: row.step,
    connection: row.connection,
    user_id: row.user_id,
    name: row.name,
    stored_at: row.stored_at,
    changes: row.changes,
  }),
);

export const insertStep = (tx: Tx, step: LiveStepTable) => insertQuery(tx, step);

export type TypedStep = LiveStepTable & { caller: string; editor: string; count: number };

const countQuery = prepared<TypedStep>()((db, { item_key, caller, editor, count }) =>
  db
    .updateTable("live_editors")
    .set({ count })
    .where("item_key", "=", item_key)
    .where("caller", "=", caller)
    .where("editor", "=", editor),
);

interface Advance {
  item_key: number;
  from: number;
  to: number;
  editors_version: number;
  at: string;
}

const advanceQuery = prepared<Advance>()((db, { item_key, from, to, editors_version, at }) =>
  db
    .updateTable("live_items")
    .set({ step: to, typed_at: at, unsaved_since: sql`coalesce(unsaved_since, ${at})` })
    .where("item_key", "=", item_key)
    .where("step", "=", from)
    .where("editors_version", "=", editors_version)
    .where("is_on", "=", sql.lit(1)),
);

/** The guard that typing passes: nobody has added a step, or taken an editor's place, since `seen` was read. */
export async function appendSteps(tx: Tx, seen: { step: number; editors_version: number }, steps: TypedStep[]) {
  let from = seen.step;
  for (const step of steps) {
    const { item_key, step: to, stored_at: at } = step;
    const advanced = await executeTogether(
      tx,
      advanceQuery.withValues(tx, { item_key, from, to, editors_version: seen.editors_version, at }),
      insertQuery.withValues(tx, step),
      countQuery.withValues(tx, step),
    );
    if (!changedAny(advanced)) throw new Error("The live item changed while it was locked.");
    from = to;
  }
}

const rangeQuery = prepared<{ itemKey: number; after: number; upTo: number }>()((db, { itemKey, after, upTo }) =>
  db
    .selectFrom("live_steps")
    .selectAll()
    .where("item_key", "=", itemKey)
    .where("step", ">", after)
    .where("step", "<=", upTo)
    .orderBy("step"),
);

export const listSteps = async (db: Db, itemKey: number, after: number, upTo: number) =>
  (await rangeQuery(db, { itemKey, after, upTo })).rows;

export async function deleteSavedSteps(tx: Tx) {
  await tx.sql
    .deleteFrom("live_steps")
    .where("stored_at", "<", ago(liveTimes.stepsKept))
    .where("step", "<=", sql<number>`(select saved_step from live_items where item_key = live_steps.item_key)`)
    .execute();
}
