import type { Db, Tx } from "@/db/dialect";
import { listReaders } from "@/db/queries/access-changes";
import { countUnread, type EntryRow, insertEntries, listEntries, markEntries } from "@/db/review/inbox";
import type { InboxTable } from "@/db/review/tables";
import type { Caller } from "@/lib/access/caller";
import { requirePermission } from "@/lib/access/permissions";
import { commit, type Writer } from "@/lib/content/writing/receipts";
import type { InboxEntry, InboxKind, InboxPage, InboxQuery, MarkRequest } from "@/lib/contract/inbox";
import { toPage } from "@/lib/contract/page";
import { invalidField } from "@/lib/contract/refusal";

/** Tells those of `recipients` who can read the item of one change. The others are told nothing. */
export async function notify(
  tx: Tx,
  caller: Caller,
  about: Pick<InboxTable, "item_key" | "comment_id" | "seq">,
  recipients: Map<string, InboxKind>,
) {
  if (recipients.size === 0) return;
  const readers = new Set(await listReaders(tx, about.item_key));
  const token_name = caller.tokenName ?? null;
  const entries = [...recipients].map(([user_id, kind]) => ({ ...about, user_id, kind, token_name }));
  await insertEntries(
    tx,
    entries.filter(({ user_id }) => readers.has(user_id)),
  );
}

const decisionOf = ({ state, partly }: EntryRow) =>
  state === "rejected" ? "rejected" : partly ? "partly-accepted" : "accepted";

function present(row: EntryRow): InboxEntry {
  const { kind, collection, id, title, path, user_id, token_name } = row;
  return {
    id: row.seq,
    kind,
    item: { collection, id, title, path },
    comment: row.comment_id,
    suggestion: row.suggestion_id,
    decision: kind === "decision" ? decisionOf(row) : null,
    text: kind === "decision" ? row.decision_message : row.text,
    created_at: row.changed_at,
    created_by: row.changed_by,
    user_id,
    token_name,
    read: row.is_read === 1,
  };
}

// Without accounts there is nobody else to hear from, so the inbox is empty.

export const getUnread = async (db: Db, { userId }: Caller) => ({ unread: userId ? await countUnread(db, userId) : 0 });

export async function getInbox(db: Db, caller: Caller, query: InboxQuery): Promise<InboxPage> {
  const rows = caller.userId ? await listEntries(db, caller.userId, query) : [];
  return { ...toPage(rows, query.limit, ({ seq }) => seq, present), ...(await getUnread(db, caller)) };
}

export function markInbox(writer: Writer, request: MarkRequest) {
  const { caller } = writer;
  requirePermission(caller, "full-member");
  if (!request.ids && request.up_to === undefined) throw invalidField("ids", "or up_to is required");
  const mark = async (tx: Tx) => {
    if (caller.userId) await markEntries(tx, caller.userId, request);
    return getUnread(tx, caller);
  };
  return commit(writer, mark, () => ({ versions: [] }));
}
