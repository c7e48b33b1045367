import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { Provenance, VersionSummary, VersionsQuery } from "@/lib/contract/items";
import { pacer, pauseHoldingText, pauseIfLong } from "@/lib/workers/pace";
import { applyDelta, createDelta } from "../delta";
import type { Db, Tx } from "../dialect";
import { readInSteps } from "../in-steps";
import { prepared } from "../prepared";
import { flagOf, type Schema } from "../schema";
import { keyOf } from "./item-key";
import { standsForItsSitting } from "./sittings";

/** Every 32nd version is stored whole, so that reading one applies few deltas. */
const wholeEvery = 32;

/** A live sitting makes hundreds of versions an hour, each of a few keys. */
const wholeEveryInSitting = 256;

const summaryColumns = [
  "version",
  "title",
  "action",
  "restored_version",
  "left_trash",
  "undid",
  "message",
  "token_name",
  "sitting",
  "typists",
  "suggestion",
  "updated_at",
  "updated_by",
] as const;

type RevisionSummary = Omit<VersionSummary, "moved">;
type Revision = RevisionSummary & { body: string };

type SummaryRow = Pick<Schema["revisions"], (typeof summaryColumns)[number]>;

const toSummary = ({ restored_version, left_trash, typists, suggestion, ...row }: SummaryRow): RevisionSummary => ({
  ...row,
  restored_from: restored_version ?? (left_trash ? "trash" : null),
  typists: typists === null ? [] : JSON.parse(typists),
  suggestion: suggestion === null ? null : JSON.parse(suggestion),
});

const insertQuery = prepared<Schema["revisions"]>()((db, row) =>
  db.insertInto("revisions").values({
    item_key: row.item_key,
    version: row.version,
    action: row.action,
    updated_at: row.updated_at,
    updated_by: row.updated_by,
    author_id: row.author_id,
    title: row.title,
    is_delta: row.is_delta,
    content: row.content,
    restored_version: row.restored_version,
    undid: row.undid,
    left_trash: row.left_trash,
    message: row.message,
    token_name: row.token_name,
    sitting: row.sitting,
    typists: row.typists,
    suggestion: row.suggestion,
    seq: row.seq,
  }),
);

export type NewRevision = Omit<Revision, keyof Provenance> & Provenance & { author_id: string | null; seq: number };

/** A version as it is stored, but for its `seq`. `previousBody` is that of the version just before, if there is one. */
export function revisionRow(
  itemKey: number,
  {
    body,
    restored_from,
    undid = null,
    message = null,
    token_name = null,
    sitting = null,
    typists,
    suggestion,
    ...revision
  }: Omit<NewRevision, "seq">,
  previousBody?: string,
) {
  const whole = Buffer.from(body);
  const delta =
    previousBody === undefined || revision.version % (sitting === null ? wholeEvery : wholeEveryInSitting) === 1
      ? whole
      : createDelta(Buffer.from(previousBody), whole);
  const isDelta = delta.length < whole.length;
  return {
    ...revision,
    item_key: itemKey,
    is_delta: flagOf(isDelta),
    content: isDelta ? delta : whole,
    restored_version: typeof restored_from === "number" ? restored_from : null,
    left_trash: flagOf(restored_from === "trash"),
    undid,
    message: message?.trim() ? message : null,
    token_name,
    sitting,
    typists: typists ? JSON.stringify(typists) : null,
    suggestion: suggestion ? JSON.stringify(suggestion) : null,
  };
}

/** The statement that stores a version, for `executeTogether`. */
export const revisionInsert = (tx: Tx, itemKey: number, revision: NewRevision, previousBody?: string) =>
  insertQuery.withValues(tx, { ...revisionRow(itemKey, revision, previousBody), seq: revision.seq });

const revisionsOf = (db: Db, ref: ItemRef) => db.sql.selectFrom("revisions").where("item_key", "=", keyOf(ref));

/** The body that stored versions lead to, oldest first. `before` is that of the version before them. */
export async function bodyAfter(
  chain: Pick<Schema["revisions"], "is_delta" | "content">[],
  before: Buffer = Buffer.alloc(0),
) {
  const pace = pacer(pauseHoldingText);
  let bytes = before;
  for (const { is_delta, content } of chain) {
    bytes = is_delta ? applyDelta(bytes, content) : content;
    await pace();
  }
  const text = bytes.toString();
  await pauseIfLong(text);
  return { bytes, text };
}

export async function findRevision(db: Db, ref: ItemRef, version: number): Promise<Revision | undefined> {
  const upToVersion = revisionsOf(db, ref).where("version", "<=", version);
  const lastWhole = upToVersion
    .select("version")
    .where("is_delta", "=", sql.lit(0))
    .orderBy("version", "desc")
    .limit(1);
  const chainQuery = upToVersion
    .select([...summaryColumns, "is_delta", "content"])
    .where("version", ">=", lastWhole)
    .orderBy("version");
  const chain = await readInSteps(db, chainQuery);
  const wanted = chain.at(-1);
  if (wanted?.version !== version) return undefined;
  const { is_delta, content, ...summary } = wanted;
  return { ...toSummary(summary), body: (await bodyAfter(chain)).text };
}

/** Newest first, with one row to spare. */
export async function listRevisions(db: Db, ref: ItemRef, query: VersionsQuery): Promise<RevisionSummary[]> {
  const { cursor, limit, grouped = false, sitting } = query;
  const page = revisionsOf(db, ref)
    .select(summaryColumns)
    .where("version", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .$if(sitting !== undefined, (all) => all.where("sitting", "=", sitting ?? null))
    .$if(grouped, (all) => all.where(standsForItsSitting))
    .orderBy("version", "desc")
    .limit(limit + 1);
  // SQLite passes through a version's content to reach the columns after it.
  return (await readInSteps(db, page)).map(toSummary);
}

export async function findRevisionSummary(db: Db, ref: ItemRef, version: number): Promise<RevisionSummary | undefined> {
  const row = await revisionsOf(db, ref).select(summaryColumns).where("version", "=", version).executeTakeFirst();
  return row && toSummary(row);
}

/** SQLite overwrites what it deletes, and nobody is answered during a statement. */
const bytesDeletedAtOnce = 2_000_000;

export async function deleteRevisions(tx: Tx, itemKey: number) {
  const deleting = tx.sql.deleteFrom("revisions").where("item_key", "=", itemKey);
  const sizes = await tx.sql
    .selectFrom("revisions")
    .select(["version", sql<number>`length(content)`.as("bytes")])
    .where("item_key", "=", itemKey)
    .orderBy("version")
    .execute();
  let waiting = 0;
  for (const { version, bytes } of sizes) {
    waiting += bytes;
    if (waiting < bytesDeletedAtOnce) continue;
    await deleting.where("version", "<=", version).execute();
    waiting = 0;
  }
  await deleting.execute();
}
