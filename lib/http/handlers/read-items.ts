import { listItems } from "@/db/queries/items";
import { etagOf } from "@/lib/contract/collections";
import { listQuery } from "@/lib/contract/items";
import { toPage } from "@/lib/contract/page";
import { collectionOf, type Handler, queryOf } from "../exchange";
import { conditionalRead, isUnchanged } from "../preconditions";
import { presentSummary } from "../presenters";
import { json, notModified } from "../reply";
import { guardOfItem, outsideTrash, targetHead, targetItem } from "../target";

export const getItem: Handler = async (exchange) => {
  const { request } = exchange;
  const ifNoneMatch = request.headers.get("if-none-match");
  if (ifNoneMatch && !request.headers.has("if-match")) {
    // Without reading the body.
    const etag = etagOf(outsideTrash(exchange, await targetHead(exchange)).version);
    if (isUnchanged(ifNoneMatch, etag)) return notModified(etag);
  }
  return conditionalRead(request, guardOfItem(outsideTrash(exchange, await targetItem(exchange))));
};

export const getItems: Handler = async (exchange) => {
  const { runtime, caller } = exchange;
  const { trashed, ...page } = queryOf(exchange, listQuery);
  const state = trashed ? "trashed" : "live";
  const rows = await listItems(runtime.database, collectionOf(exchange), state, caller.userId, page);
  return json(toPage(rows, page.limit, (row) => row.change_seq, presentSummary));
};
