import { sql } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import type { SuggestionsQuery } from "@/lib/contract/suggestions";
import type { Db, Tx } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { nextChangeSeq } from "../queries/changes";
import { grantOf, readableBy } from "../queries/readable";
import { nextIdIn } from "./ids";
import type { SuggestionTable } from "./tables";

export type SuggestionRow = Omit<SuggestionTable, "delta">;

export type Decision = Pick<
  SuggestionRow,
  "state" | "decided_at" | "decided_by" | "decision_message" | "accepted_version" | "partly"
>;

const columns = [
  "item_key",
  "suggestions.id as id",
  "seq",
  "base_version",
  "suggestions.title as title",
  "message",
  "suggestions.created_at as created_at",
  "created_by",
  "user_id",
  "token_id",
  "token_name",
  "suggestions.state as state",
  "decided_at",
  "decided_by",
  "decision_message",
  "accepted_version",
  "partly",
] as const;

const isOpen = sql<boolean>`suggestions.state = 'open'`;

const suggestionsOf = (db: Db, itemKey: number) => db.sql.selectFrom("suggestions").where("item_key", "=", itemKey);

export const findSuggestion = (db: Db, itemKey: number, id: number): Promise<SuggestionRow | undefined> =>
  suggestionsOf(db, itemKey).select(columns).where("id", "=", id).executeTakeFirst();

export const findDelta = async (db: Db, { item_key, id }: SuggestionRow) =>
  (await suggestionsOf(db, item_key).select("delta").where("id", "=", id).executeTakeFirst())?.delta;

/** Newest first, with one row to spare. */
export const listSuggestions = (db: Db, itemKey: number, { state, cursor, limit }: SuggestionsQuery) =>
  suggestionsOf(db, itemKey)
    .select(columns)
    .where((where) => where.and({ state }))
    .where("id", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();

/** On every item outside the trash that a person may read. Newest first, with one row to spare. */
export const listOpenSuggestions = (db: Db, userId: string | null, { cursor, limit }: PageQuery) =>
  db.sql
    .selectFrom("suggestions")
    .innerJoin("items", "items.key", "suggestions.item_key")
    .select(columns)
    .select(["collection", "items.id as item_id", "items.title as item_title", pathOfItem.as("path")])
    .select(["owner_id", "visibility", grantOf(userId ?? "").as("grant")])
    .where(isOpen)
    .where("seq", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .where("items.state", "=", "live")
    .where(readableBy(userId))
    .orderBy("seq", "desc")
    .limit(limit + 1)
    .execute();

export async function countOpenSuggestions(db: Db, itemKey: number) {
  const query = suggestionsOf(db, itemKey).select(sql<number>`count(*)`.as("count")).where(isOpen);
  return (await query.executeTakeFirstOrThrow()).count;
}

export const insertSuggestion = (tx: Tx, row: Omit<SuggestionTable, "id" | "seq" | keyof Decision>) =>
  tx.sql
    .insertInto("suggestions")
    .values({ ...row, id: nextIdIn("suggestions", row.item_key), seq: nextChangeSeq, state: "open", partly: 0 })
    .returning(columns)
    .executeTakeFirstOrThrow();

/** The guard by which a suggestion is decided once. Undefined if it is no longer open. */
export const decideSuggestion = (tx: Tx, { item_key, id }: SuggestionRow, decision: Decision) =>
  tx.sql
    .updateTable("suggestions")
    .set(decision)
    .where((where) => where.and({ item_key, id }))
    .where(isOpen)
    .returning(columns)
    .executeTakeFirst();
