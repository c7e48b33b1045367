import type { Tx } from "@/db/dialect";
import { type ItemRow, insertItem } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { canWrite } from "@/lib/access/policy";
import type { Collection } from "@/lib/contract/collections";
import type { CreateRequest } from "@/lib/contract/items";
import type { Denied, Saved } from "../outcome";
import { recordWrite } from "./record";

export async function createItem(
  tx: Tx,
  caller: Caller,
  collection: Collection,
  { title, body = "", visibility = "team" }: CreateRequest,
): Promise<Saved | Denied> {
  if (!canWrite(caller)) return { kind: "forbidden" };
  const now = new Date().toISOString();
  const fields = {
    state: "live" as const,
    title,
    body,
    visibility,
    owner_id: caller.userId,
    updated_at: now,
    updated_by: caller.name,
  };
  const { key, id, change_seq } = await insertItem(tx, { ...fields, collection });
  const ref = { collection, id };
  const item: ItemRow = { ...fields, key, id, version: 1, sharing_version: 1, created_at: now, grant: null };
  await recordWrite(tx, caller, ref, { action: "created", seq: change_seq }, item);
  return { kind: "saved", ref, item };
}
