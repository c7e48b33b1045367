import type { Tx } from "@/db/dialect";
import { type ItemRow, insertItem } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { canWrite } from "@/lib/access/policy";
import type { Collection } from "@/lib/contract/collections";
import type { CreateRequest } from "@/lib/contract/items";
import type { Denied, Saved } from "../outcome";
import { placeNewItem } from "../paths/place-item";
import { recordWrite } from "./record";

/** A time from the future, as a wrong clock gives a file, counts as `latest`. */
const noLaterThan = (latest: string, time = latest) =>
  time === latest || Date.parse(time) > Date.parse(latest) ? latest : new Date(time).toISOString();

export async function createItem(
  tx: Tx,
  caller: Caller,
  collection: Collection,
  request: CreateRequest,
): Promise<Saved | Denied> {
  if (!canWrite(caller)) return { kind: "forbidden" };
  const { title, body = "", visibility = "team", message } = request;
  const now = new Date().toISOString();
  const updated_at = noLaterThan(now, request.updated_at);
  const fields = {
    state: "live" as const,
    title,
    body,
    visibility,
    owner_id: caller.userId,
    created_at: noLaterThan(updated_at, request.created_at),
    updated_at,
    updated_by: caller.name,
  };
  const placement = await placeNewItem(tx, caller, fields, request);
  const { key, id, change_seq } = await insertItem(tx, { ...fields, collection });
  const ref = { collection, id };
  const item: ItemRow = { ...fields, key, id, version: 1, sharing_version: 1, path: placement.path, grant: null };
  await recordWrite(
    tx,
    caller,
    ref,
    { action: "created", seq: change_seq, placement, at: now, provenance: { message } },
    item,
  );
  return { kind: "saved", ref, item };
}
