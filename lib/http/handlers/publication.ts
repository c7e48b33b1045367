import type { Db } from "@/db/dialect";
import { findPublication } from "@/db/queries/publications";
import { canEdit, canPublish } from "@/lib/access/policy";
import { commitSetting } from "@/lib/content/receipts";
import { publishRequest } from "@/lib/contract/sharing";
import { describePublication, publish, withdraw } from "@/lib/publishing/publication";
import { bodyOf, type Exchange, type Handler, refOf } from "../exchange";
import { idempotent, replaySetting } from "../idempotency";
import { forbidden, staleRefusal } from "../outcomes";
import { checkIfMatch, guardOfSetting } from "../preconditions";
import { tagged } from "../reply";
import { outsideTrash, targetHead, targetItem } from "../target";

const publicationOf = async (db: Db, id: number) => describePublication(id, await findPublication(db, id));

async function guardOf(db: Db, id: number) {
  const row = await findPublication(db, id);
  return guardOfSetting("p", row.publication_version, describePublication(id, row));
}

export const getPublication: Handler = async (exchange) =>
  tagged(await publicationOf(exchange.runtime.database, (await targetHead(exchange)).id));

async function publishable(exchange: Exchange, db: Db, version: number) {
  const { caller } = exchange;
  const current = await targetItem(exchange, refOf(exchange), db);
  if (!canPublish(caller, current)) throw forbidden(caller, "Only its owner may publish a private article.");
  checkIfMatch(exchange, await guardOf(db, current.id), "optional");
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

export const deletePublication = idempotent(async (exchange, writer) => {
  const publication = await commitSetting(writer, async (tx) => {
    const article = await targetHead(exchange, refOf(exchange), tx);
    if (!canEdit(writer.caller, article)) throw forbidden(writer.caller);
    checkIfMatch(exchange, await guardOf(tx, article.id));
    await withdraw(tx, article);
    return publicationOf(tx, article.id);
  });
  return tagged(publication);
}, replaySetting);
