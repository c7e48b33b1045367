import type { Db } from "@/db/dialect";
import { findHead } from "@/db/queries/items";
import { findPublication, listPublications } from "@/db/queries/publications";
import { canPublish, canWithdraw, overseesPublicPages } from "@/lib/access/policy";
import { commitSetting } from "@/lib/content/receipts";
import { pageQuery } from "@/lib/contract/fields";
import { toPage } from "@/lib/contract/page";
import { publishRequest } from "@/lib/contract/sharing";
import { describePublication, publish, withdraw } from "@/lib/publishing/publication";
import { bodyOf, type Exchange, type Handler, queryOf, refOf } from "../exchange";
import { idempotent, type Replay, replaySetting } from "../idempotency";
import { forbidden, staleRefusal } from "../outcomes";
import { checkWrite, conditionalRead, guardOfSetting } from "../preconditions";
import { json, tagged } from "../reply";
import { outsideTrash, targetHead, targetItem } from "../target";

const publicationOf = async (db: Db, id: number) => describePublication(id, await findPublication(db, id));

async function guardOf(db: Db, id: number) {
  const row = await findPublication(db, id);
  return guardOfSetting("p", row.publication_version, describePublication(id, row));
}

/** The article in the path, if the caller may read it, or it is public and they oversee what is. */
async function overseenArticle(exchange: Exchange, db: Db) {
  const { caller } = exchange;
  const ref = refOf(exchange);
  const isOverseen = overseesPublicPages(caller) && (await findPublication(db, ref.id)).version !== null;
  return (isOverseen && (await findHead(db, ref, caller.userId))) || targetHead(exchange, ref, db);
}

export const getPublication: Handler = async (exchange) => {
  const { database } = exchange.runtime;
  const guard = await guardOf(database, (await overseenArticle(exchange, database)).id);
  return conditionalRead(exchange.request, guard);
};

export const getPublicPages: Handler = async (exchange) => {
  const { runtime, caller } = exchange;
  const page = queryOf(exchange, pageQuery);
  const rows = await listPublications(runtime.database, overseesPublicPages(caller) ? null : caller.userId, page);
  const present = (row: (typeof rows)[number]) => ({
    id: row.id,
    title: row.title,
    ...describePublication(row.id, row),
  });
  return json(toPage(rows, page.limit, ({ id }) => id, present));
};

async function publishable(exchange: Exchange, db: Db, version: number) {
  const { caller } = exchange;
  const current = await targetItem(exchange, refOf(exchange), db);
  if (!canPublish(caller, current)) throw forbidden(caller, "Only its owner may publish a private article.");
  checkWrite(exchange, await guardOf(db, current.id), "optional");
  if (current.version === version) return outsideTrash(exchange, current);
  const cause = `This is at version ${current.version}, so nothing was published. Read \`current\`, then resend with \`current_version\`.`;
  throw staleRefusal({ kind: "stale", current }, "conflict", cause);
}

export const putPublication = idempotent(async (exchange, writer) => {
  const { version } = await bodyOf(exchange, publishRequest);
  const page = await exchange.runtime.workers.renderPage(await publishable(exchange, writer.database, version));
  const publication = await commitSetting(writer, async (tx) => {
    // Checked again under the write lock: someone may have saved while the page was rendered.
    const article = await publishable(exchange, tx, version);
    await publish(tx, writer.caller, article, page);
    return publicationOf(tx, article.id);
  });
  return tagged(publication);
}, replaySetting);

/** It tells nothing of the article, which an admin can no longer see once its page is down. */
const replayWithdrawal: Replay = async (_, { answer }) => tagged(answer as { etag: string });

export const deletePublication = idempotent(async (exchange, writer) => {
  const publication = await commitSetting(writer, async (tx) => {
    const article = await overseenArticle(exchange, tx);
    if (!canWithdraw(writer.caller, article)) throw forbidden(writer.caller);
    checkWrite(exchange, await guardOf(tx, article.id));
    await withdraw(tx, article);
    return publicationOf(tx, article.id);
  });
  return tagged(publication);
}, replayWithdrawal);
