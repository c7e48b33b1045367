import { findRevision, findRevisionSummary } from "@/db/queries/revisions";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { CreateRequest, Item, RestoreRequest, SaveRequest } from "@/lib/contract/items";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import { permittedHead, readableItem } from "../permitted";
import { presentItem } from "../presenters";
import { savedOrRefuse } from "../refusals";
import { changeItem, type Edit } from "./change-item";
import { commitEdit } from "./commit-edit";
import { createItem } from "./create-item";
import { admits, type BaseVersions, baseOf, type Precondition, tagsAdmit } from "./precondition";
import { commitItem, type Writer } from "./receipts";

async function write(writer: Writer, ref: ItemRef, precondition: Precondition, edit: Omit<Edit, "base">) {
  const { caller } = writer;
  const { ifMatch = "any" } = precondition;
  const base = baseOf(caller, precondition);
  const outcome = await commitEdit(writer, ref, { ...edit, base });
  const hasStaleTags = outcome.kind === "stale" && !admits(ifMatch, outcome.current.version);
  const { item } = savedOrRefuse(outcome, caller, ref.collection, hasStaleTags ? "precondition-failed" : "conflict");
  return presentItem(item);
}

const noSuchVersion = (field: string, latest: number) =>
  invalidField(field, `must be a version of this item, which is at ${latest}`);

export async function addItem(writer: Writer, collection: Collection, request: CreateRequest): Promise<Item> {
  const outcome = await commitItem(writer, (tx) => createItem(tx, writer.caller, collection, request));
  return presentItem(savedOrRefuse(outcome, writer.caller, collection, "conflict").item);
}

export async function saveItem(writer: Writer, ref: ItemRef, precondition: Precondition, request: SaveRequest) {
  const { database, caller } = writer;
  const { undoes, message, title, body, path, folder, updated_at } = request;
  if (undoes !== undefined) {
    const head = await permittedHead(database, caller, ref, "edit");
    if (!(await findRevisionSummary(database, ref, undoes))) throw noSuchVersion("undoes", head.version);
  }
  const changes = { title, body, path, folder, updated_at };
  return write(writer, ref, precondition, { action: "edited", ...changes, provenance: { undid: undoes, message } });
}

/** Moves an item from the path `from`. It overwrites no text, so only another move makes it stale. */
export async function moveItem(
  writer: Writer,
  ref: ItemRef,
  from: string,
  { path, folder, message }: Pick<SaveRequest, "path" | "folder" | "message">,
) {
  const { caller } = writer;
  const outcome = await commitItem(writer, async (tx) => {
    const current = await readableItem(tx, caller, ref);
    const base = current.path === from ? [current.version] : [];
    return changeItem(tx, caller, ref, { action: "edited", base, path, folder, provenance: { message } });
  });
  return presentItem(savedOrRefuse(outcome, caller, ref.collection, "conflict").item);
}

export const trashItem = (writer: Writer, ref: ItemRef, ifMatch: BaseVersions) =>
  write(writer, ref, { ifMatch }, { action: "trashed" });

/** Takes an item out of the trash, or saves the text of `from_version` as a new version. */
export async function restoreItem(writer: Writer, ref: ItemRef, ifMatch: BaseVersions, request: RestoreRequest = {}) {
  const { database, caller } = writer;
  const { from_version: fromVersion, message } = request;
  const head = await permittedHead(database, caller, ref, "edit");
  const revision = fromVersion === undefined ? undefined : await findRevision(database, ref, fromVersion);
  if (fromVersion !== undefined && !revision) throw noSuchVersion("from_version", head.version);
  const restored_from = fromVersion ?? (head.state === "trashed" ? "trash" : head.version);
  return write(
    writer,
    ref,
    { ifMatch },
    { action: "restored", title: revision?.title, body: revision?.body, provenance: { restored_from, message } },
  );
}

export async function eraseItem(writer: Writer, ref: ItemRef, ifMatch: BaseVersions) {
  const head = await permittedHead(writer.database, writer.caller, ref, "erase");
  const isCurrent = tagsAdmit(writer.caller, ifMatch, head.version);
  if (isCurrent && head.state !== "trashed")
    throw new Refusal("conflict", "Move this to the trash first, with DELETE.");
  // The version seen in the trash, even for `*`: a restore in between must not be erased.
  await write(writer, ref, { ifMatch: isCurrent ? [head.version] : [] }, { action: "erased", title: "", body: "" });
}
