import type { Db } from "@/db/dialect";
import { canShare } from "@/lib/access/policy";
import { commitSetting } from "@/lib/content/receipts";
import { changeSharing, describeSharing } from "@/lib/content/sharing";
import { sharingRequest } from "@/lib/contract/sharing";
import { bodyOf, type Exchange, type Handler, refOf } from "../exchange";
import { idempotent, replaySetting } from "../idempotency";
import { forbidden } from "../outcomes";
import { checkWrite, conditionalRead, guardOfSetting } from "../preconditions";
import { tagged } from "../reply";
import { targetHead } from "../target";

export const getSharing: Handler = async (exchange) => {
  const item = await targetHead(exchange);
  const sharing = await describeSharing(exchange.runtime.database, exchange.caller, refOf(exchange), item);
  return conditionalRead(exchange.request, guardOfSetting("s", item.sharing_version, sharing));
};

async function checkSharing(exchange: Exchange, db: Db) {
  const { caller } = exchange;
  const ref = refOf(exchange);
  const item = await targetHead(exchange, ref, db);
  if (!canShare(caller, item)) throw forbidden(caller, "Only its owner may change who sees this.");
  checkWrite(exchange, guardOfSetting("s", item.sharing_version, await describeSharing(db, caller, ref, item)));
  return item;
}

export const putSharing = idempotent(async (exchange, writer) => {
  await checkSharing(exchange, writer.database);
  const request = await bodyOf(exchange, sharingRequest);
  const sharing = await commitSetting(writer, async (tx) =>
    // Checked again under the write lock, which is what makes it a guard.
    changeSharing(tx, writer.caller, refOf(exchange), await checkSharing(exchange, tx), request),
  );
  return tagged(sharing);
}, replaySetting);
