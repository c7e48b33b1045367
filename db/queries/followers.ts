import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { lastSeq } from "./changes";

const positionQuery = prepared<{ name: string }>()((db, { name }) =>
  db.selectNoFrom([
    sql<number>`coalesce((select seq from followers where name = ${name}), 0)`.as("cursor"),
    lastSeq.as("head"),
  ]),
);

/** The last change that a follower has stored, and the last that there is. */
export const readPosition = async (db: Db, name: string) =>
  firstRow(await positionQuery(db, { name })) as { cursor: number; head: number };

/** False if the cursor has left `from`. Its row stays locked until the transaction ends, so servers take turns. */
export async function advanceCursor(tx: Tx, name: string, from: number, to: number): Promise<boolean> {
  const { numAffectedRows } = await sql`
    insert into followers (name, seq) values (${name}, ${to})
    on conflict (name) do update set seq = excluded.seq where followers.seq = ${from}`.execute(tx.sql);
  return Boolean(numAffectedRows);
}

/** Lets an ordinary write change a follower's tables: no batch of that follower commits until `tx` ends. */
export async function lockFollower(tx: Tx, name: string) {
  await sql`
    insert into followers (name, seq) values (${name}, 0)
    on conflict (name) do update set seq = followers.seq`.execute(tx.sql);
}
