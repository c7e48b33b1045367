import type { Tx } from "@/db/dialect";
import { type CommentRow, listParticipants } from "@/db/review/comments";
import { listTold } from "@/db/review/inbox";
import { findSuggestion } from "@/db/review/suggestions";
import type { Caller } from "@/lib/access/caller";
import type { Addressee } from "@/lib/contract/comments";
import type { InboxKind } from "@/lib/contract/inbox";
import { notify } from "../inbox";

/** Those whom a comment names. Naming oneself tells nobody, but a program may name its own holder. */
function namedIn(caller: Caller, { mentions, reviewers }: CommentRow) {
  const each = (json: string, kind: InboxKind) =>
    (JSON.parse(json) as Addressee[]).map(({ user_id }) => [user_id, kind] as const);
  const named = [...each(mentions, "mention"), ...each(reviewers, "review-request")];
  return named.filter(([userId]) => userId !== caller.userId || caller.via === "token");
}

/** Those who wrote what a comment answers. A program's holder is among them for what they wrote in person. */
async function answeredBy(tx: Tx, caller: Caller, comment: CommentRow) {
  const { item_key, suggestion_id } = comment;
  const suggestion = suggestion_id === null ? undefined : await findSuggestion(tx, item_key, suggestion_id);
  const writers = [...(await listParticipants(tx, comment)), ...(suggestion ? [suggestion] : [])];
  return writers.flatMap(({ user_id, token_id }) => {
    const isAnother = user_id !== caller.userId || (caller.via === "token" && token_id === null);
    return user_id && isAnother ? [[user_id, "reply"] as const] : [];
  });
}

const about = ({ item_key, id, seq }: CommentRow) => ({ item_key, comment_id: id, seq });

/** Each person gets one entry, of the kind that asks most of them. */
export const notifyOfComment = async (tx: Tx, caller: Caller, comment: CommentRow) =>
  notify(
    tx,
    caller,
    about(comment),
    new Map([...(await answeredBy(tx, caller, comment)), ...namedIn(caller, comment)]),
  );

export async function notifyOfEdit(tx: Tx, caller: Caller, comment: CommentRow) {
  const recipients = new Map(namedIn(caller, comment));
  for (const userId of await listTold(tx, comment.item_key, comment.id)) recipients.delete(userId);
  await notify(tx, caller, about(comment), recipients);
}
