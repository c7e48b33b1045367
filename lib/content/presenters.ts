import type { ItemRow } from "@/db/queries/items";
import type { BatchResult } from "@/lib/contract/batch";
import { type Collection, etagOf } from "@/lib/contract/collections";
import type { Item, ItemSummary } from "@/lib/contract/items";

type SummaryRow = Omit<ItemSummary, "etag">;

export const presentSummary = (row: SummaryRow): ItemSummary => ({
  id: row.id,
  title: row.title,
  version: row.version,
  etag: etagOf(row.version),
  created_at: row.created_at,
  updated_at: row.updated_at,
  updated_by: row.updated_by,
  path: row.path,
});

export const presentItem = (row: SummaryRow & Pick<ItemRow, "body">): Item => ({
  id: row.id,
  title: row.title,
  body: row.body,
  version: row.version,
  etag: etagOf(row.version),
  created_at: row.created_at,
  updated_at: row.updated_at,
  updated_by: row.updated_by,
  path: row.path,
});

export const presentBatchResult = (collection: Collection, row: SummaryRow, deleted: boolean): BatchResult => ({
  collection,
  ...presentSummary(row),
  deleted,
});
