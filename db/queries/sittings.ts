import { type SqlBool, sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { HistoryEntry, VersionSummary } from "@/lib/contract/items";
import type { Db } from "../dialect";
import { keyOf } from "./item-key";

/** A filter on `revisions` that leaves, of each sitting, only its last version. */
export const standsForItsSitting = sql<SqlBool>`(sitting is null or not exists (
  select 1 from revisions as later
  where later.item_key = revisions.item_key and later.sitting = revisions.sitting and later.version > revisions.version))`;

/** Makes the last version of each sitting speak for all of it. */
export async function withSittings(db: Db, ref: ItemRef, versions: VersionSummary[]): Promise<HistoryEntry[]> {
  const sittings = versions.flatMap(({ sitting, version }) => (sitting === null || sitting === version ? [] : sitting));
  if (sittings.length === 0) return versions;
  const rows = await db.sql
    .selectFrom("revisions")
    .select(["sitting", "typists", sql<number>`count(*)`.as("count"), sql<string>`min(updated_at)`.as("since")])
    .where("item_key", "=", keyOf(ref))
    .where("sitting", "in", sittings)
    .groupBy(["sitting", "typists"])
    .orderBy(sql`min(version)`)
    .execute();
  return versions.map((last) => {
    const parts = rows.filter(({ sitting }) => sitting === last.sitting);
    if (!parts[0]) return last;
    const typists = [...new Set(parts.flatMap(({ typists }): string[] => JSON.parse(typists ?? "[]")))];
    const group = { versions: parts.reduce((sum, { count }) => sum + count, 0), started_at: parts[0].since };
    return { ...last, typists, group };
  });
}
