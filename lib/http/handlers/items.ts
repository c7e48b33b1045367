import { exportItem } from "@/lib/content/reading/export";
import * as read from "@/lib/content/reading/items";
import * as write from "@/lib/content/writing/items";
import type { Receipt } from "@/lib/content/writing/receipts";
import { replayItem } from "@/lib/content/writing/replay";
import { pathOf } from "@/lib/contract/collections";
import type { Item } from "@/lib/contract/items";
import { linksFollower } from "@/lib/links/follower";
import type { BaseContext, Context, MemberContext, Target } from "../context";
import { handle } from "../handle";
import { attachment } from "../response/attachment";
import { reply } from "../response/reply";

const replay = ({ database, caller }: MemberContext, receipt: Receipt) => replayItem(database, caller, receipt);

export const listItems = handle("GET /{collection}", ({ database, caller, collection, query }) =>
  read.getItems(database, caller, collection, query),
);

function created({ set, collection }: Target<"POST /{collection}">, item: Item) {
  set.headers = { location: pathOf({ collection, id: item.id }) };
  return item;
}

export const createItem = handle(
  "POST /{collection}",
  async (context) => created(context, await write.addItem(context.writer, context.collection, context.body)),
  async (context, receipt) => created(context, await replay(context, receipt)),
);

export const getItem = handle("GET /{collection}/{id}", ({ database, caller, ref }) =>
  read.getItem(database, caller, ref),
);

const saveDocument = ({ writer, ref, ifMatch, body }: Context<"PUT /documents/{id}">) =>
  write.saveItem(writer, ref, { ifMatch }, body);

export const putDocument = handle("PUT /documents/{id}", saveDocument, replay);

export const patchDocument = handle("PATCH /documents/{id}", saveDocument, replay);

export const patchArticle = handle(
  "PATCH /articles/{id}",
  ({ writer, ref, ifMatch, body }) => write.saveItem(writer, ref, { ifMatch, version: body.version }, body),
  replay,
);

const deleted = { deleted: true } as const;

function trashed({ set }: BaseContext, { etag }: Item) {
  set.headers = { etag };
  return deleted;
}

export const trashItem = handle(
  "DELETE /{collection}/{id}",
  async (context) => trashed(context, await write.trashItem(context.writer, context.ref, context.ifMatch)),
  async (context, receipt) => trashed(context, await replay(context, receipt)),
);

export const restoreItem = handle(
  "POST /{collection}/{id}/restore",
  ({ writer, ref, ifMatch, body }) => write.restoreItem(writer, ref, ifMatch, body),
  replay,
);

export const eraseItem = handle(
  "DELETE /{collection}/{id}/forever",
  async ({ services, writer, ref, ifMatch }) => {
    // The links tell which of its files other pages use.
    await services.followers.catchUp(linksFollower);
    await write.eraseItem(writer, ref, ifMatch).finally(services.leftovers.clear);
    return deleted;
  },
  async () => deleted,
);

export const listVersions = handle("GET /{collection}/{id}/versions", ({ database, caller, ref, query }) =>
  read.getVersions(database, caller, ref, query),
);

export const getVersion = handle("GET /{collection}/{id}/versions/{version}", ({ database, caller, ref, params }) =>
  read.getVersion(database, caller, ref, params.version),
);

export const downloadItem = handle("GET /{collection}/{id}/export", async ({ services, database, caller, ref }) => {
  const { name, text } = await exportItem(database, services.workers, caller, ref);
  return reply("text/markdown; charset=utf-8", text, attachment(name));
});
