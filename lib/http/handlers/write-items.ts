import { findRevision, findRevisionSummary } from "@/db/queries/revisions";
import { canErase, canWrite } from "@/lib/access/policy";
import { admits, type Base, changeItem, type Edit } from "@/lib/content/change-item";
import { createItem } from "@/lib/content/create-item";
import { commitItem, type Writer } from "@/lib/content/receipts";
import { etagOf, pathOf } from "@/lib/contract/collections";
import {
  articlePatchRequest,
  createRequest,
  type Item,
  restoreRequest,
  type SaveRequest,
  saveRequest,
} from "@/lib/contract/items";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import { bodyOf, collectionOf, type Exchange, refOf, textRequestOf } from "../exchange";
import { idempotent, onlyVersionOf, replayedItem, replayItem } from "../idempotency";
import { forbidden, savedOrRefuse } from "../outcomes";
import { presentItem } from "../presenters";
import { json, tagged } from "../reply";
import { guardedTarget, outsideTrash, targetHead } from "../target";

const attempt = (exchange: Exchange, writer: Writer, edit: Edit) =>
  commitItem(writer, (tx) => changeItem(tx, writer.caller, refOf(exchange), edit));

/** For the writes that If-Match guards. */
async function write(exchange: Exchange, writer: Writer, edit: Edit) {
  const outcome = await attempt(exchange, writer, edit);
  return savedOrRefuse(outcome, writer.caller, collectionOf(exchange), "precondition-failed").item;
}

const created = (exchange: Exchange, item: Item) =>
  json(item, { etag: item.etag, location: pathOf({ collection: collectionOf(exchange), id: item.id }) }, 201);

export const postItem = idempotent(
  async (exchange, writer) => {
    const { caller } = exchange;
    if (!canWrite(caller)) throw forbidden(caller);
    const collection = collectionOf(exchange);
    const request = await textRequestOf(exchange, createRequest);
    const outcome = await commitItem(writer, (tx) => createItem(tx, caller, collection, request));
    return created(exchange, presentItem(savedOrRefuse(outcome, caller, collection, "conflict").item));
  },
  async (exchange, receipt) => created(exchange, await replayedItem(exchange, receipt)),
);

const noSuchVersion = (field: string, latest: number) =>
  invalidField(field, `must be a version of this item, which is at ${latest}`);

async function editOf(exchange: Exchange, latest: number, base: Base, { undoes, ...changes }: SaveRequest) {
  if (undoes !== undefined && !(await findRevisionSummary(exchange.runtime.database, refOf(exchange), undoes))) {
    throw noSuchVersion("undoes", latest);
  }
  return { action: "edited", base, sources: { undid: undoes }, ...changes } satisfies Edit;
}

export const saveDocument = idempotent(async (exchange, writer) => {
  const { current, base } = await guardedTarget(exchange);
  outsideTrash(exchange, current);
  const edit = await editOf(exchange, current.version, base, await textRequestOf(exchange, saveRequest));
  return tagged(presentItem(await write(exchange, writer, edit)));
}, replayItem);

export const saveArticle = idempotent(async (exchange, writer) => {
  const { version, ...changes } = await textRequestOf(exchange, articlePatchRequest);
  const { current, base: byHeader } = await guardedTarget(exchange, "optional");
  const base = admits(byHeader, version) ? [version] : [];
  const outcome = await attempt(exchange, writer, await editOf(exchange, current.version, base, changes));
  const headerFailed = outcome.kind === "stale" && !admits(byHeader, outcome.current.version);
  const { item } = savedOrRefuse(outcome, writer.caller, "articles", headerFailed ? "precondition-failed" : "conflict");
  return tagged(presentItem(item));
}, replayItem);

const trashed = (version: number) => json({ deleted: true }, { etag: etagOf(version) });

export const trashItem = idempotent(
  async (exchange, writer) => {
    const { base } = await guardedTarget(exchange);
    return trashed((await write(exchange, writer, { action: "trashed", base })).version);
  },
  async (exchange, receipt) => {
    await targetHead(exchange);
    return trashed(onlyVersionOf(receipt).version);
  },
);

export const restoreItem = idempotent(async (exchange, writer) => {
  const { current, base } = await guardedTarget(exchange);
  const { from_version } = await bodyOf(exchange, restoreRequest, "optional");
  const restored_from = from_version ?? (current.state === "trashed" ? "trash" : current.version);
  const edit: Edit = { action: "restored", base, sources: { restored_from } };
  if (from_version !== undefined) {
    const revision = await findRevision(writer.database, refOf(exchange), from_version);
    if (!revision) throw noSuchVersion("from_version", current.version);
    Object.assign(edit, { title: revision.title, body: revision.body });
  }
  return tagged(presentItem(await write(exchange, writer, edit)));
}, replayItem);

export const eraseItem = idempotent(
  async (exchange, writer) => {
    const { caller } = exchange;
    if (!canErase(caller, await targetHead(exchange)))
      throw forbidden(caller, "Only an admin, or the owner of a private item, may delete forever.");
    const { current } = await guardedTarget(exchange);
    if (current.state !== "trashed") throw new Refusal("conflict", "Move this to the trash first, with DELETE.");
    // The version seen in the trash, even for `*`: a restore in between must not be erased.
    await write(exchange, writer, { action: "erased", base: [current.version], title: "", body: "" });
    return json({ deleted: true });
  },
  async () => json({ deleted: true }),
);
