import type { Receipt } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import * as read from "@/lib/review/comments/reading";
import * as write from "@/lib/review/comments/writing";
import type { MemberContext } from "../context";
import { handle } from "../handle";
import { fileGuardOf } from "../request/preconditions";

type ItemContext = MemberContext & { ref: ItemRef };

// A receipt holds no text, so a resend is answered with the comment as it is by then.

const replaySent = ({ database, services, caller, ref }: ItemContext, { review = 0 }: Receipt) =>
  read.getSentComment(database, services.workers, caller, ref, review);

const replayThread = ({ database, services, caller, ref }: ItemContext, { review = 0 }: Receipt) =>
  read.getComment(database, services.workers, caller, ref, review);

const seenBy = (request: Request, id: number) => ({ id, tags: fileGuardOf(request).ifMatch });

const deleted = { deleted: true } as const;

export const listComments = handle("GET /{collection}/{id}/comments", ({ database, services, caller, ref, query }) =>
  read.getComments(database, services.workers, caller, ref, query),
);

export const addComment = handle(
  "POST /{collection}/{id}/comments",
  ({ writer, services, ref, body }) => write.addComment(writer, services.workers, ref, body),
  replaySent,
);

export const getComment = handle(
  "GET /{collection}/{id}/comments/{comment}",
  ({ database, services, caller, ref, params }) =>
    read.getComment(database, services.workers, caller, ref, params.comment),
);

export const editComment = handle(
  "PATCH /{collection}/{id}/comments/{comment}",
  ({ request, writer, services, ref, params, body }) =>
    write.editComment(writer, services.workers, ref, seenBy(request, params.comment), body.text),
  replaySent,
);

export const deleteComment = handle(
  "DELETE /{collection}/{id}/comments/{comment}",
  ({ request, writer, services, ref, params }) =>
    write.deleteComment(writer, services.workers, ref, seenBy(request, params.comment)).then(() => deleted),
  async () => deleted,
);

export const resolveThread = handle(
  "POST /{collection}/{id}/comments/{comment}/resolve",
  ({ writer, services, ref, params }) => write.resolveThread(writer, services.workers, ref, params.comment, true),
  replayThread,
);

export const reopenThread = handle(
  "POST /{collection}/{id}/comments/{comment}/reopen",
  ({ writer, services, ref, params }) => write.resolveThread(writer, services.workers, ref, params.comment, false),
  replayThread,
);
