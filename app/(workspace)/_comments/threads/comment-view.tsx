import { Bot } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Avatar } from "@/app/_ui/avatar";
import { Time } from "@/app/_ui/time";
import type { Comment } from "@/lib/contract/comments";
import type { Slot } from "@/lib/editor/comments/drafts";
import { usePart } from "../use-comments";
import { Composer } from "../writing/composer";
import { NotNotified, namesOf } from "../writing/not-notified";
import { outboxOf } from "../writing/outbox-of";
import { CommentMenu, type CommentProps } from "./comment-menu";
import { CommentText } from "./comment-text";
import { useSoughtReply } from "./use-sought-reply";

/** Without accounts, there is only one person. */
export const authorOf = ({ token_name, created_by }: Comment) => token_name ?? created_by ?? "You";

interface Props extends CommentProps {
  isCut?: boolean;
  /** Beside its menu. */
  actions?: ReactNode;
}

export function CommentView({ comments, comment, isCut, actions }: Props) {
  const { token_name, created_by, created_at, edited_at, reviewers } = comment;
  const slot: Slot = `edit:${comment.id}`;
  const original = usePart(comments.drafts, ({ drafts }) => drafts.get(slot)?.original);
  const isOvertaken = original !== undefined && original !== comment.text;
  const root = useRef<HTMLDivElement>(null);
  const isSought = useSoughtReply(comments, comment.id, root);
  const focusMenu = () => root.current?.querySelector<HTMLElement>("[aria-haspopup]")?.focus({ preventScroll: true });
  return (
    <div ref={root} data-sought={isSought || undefined} className="grid scroll-my-4 grid-cols-1 gap-1.5">
      <div className="flex items-center gap-2">
        {token_name === null ? (
          <Avatar name={authorOf(comment)} />
        ) : (
          <span className="grid size-7 shrink-0 place-items-center rounded-full bg-hover text-muted">
            <Bot role="img" aria-hidden={false} aria-label="A program" />
          </span>
        )}
        <p className="min-w-0 flex-1 leading-tight">
          <span className="block truncate font-medium text-[13px]">
            <bdi>{authorOf(comment)}</bdi>
            {token_name !== null && created_by && <span className="font-normal text-muted"> for {created_by}</span>}
          </span>{" "}
          <span className="text-muted text-xs">
            <Time at={created_at} />
            {edited_at && " · edited"}
          </span>
        </p>
        <div className="-mr-1.5 flex">
          {actions}
          <CommentMenu comments={comments} comment={comment} />
        </div>
      </div>
      {reviewers.length > 0 && (
        <p className="wrap-anywhere text-muted text-xs">Asked {namesOf(reviewers)} for a review</p>
      )}
      {(original === undefined || isOvertaken) && <CommentText comment={comment} isCut={isCut && !isOvertaken} />}
      {original !== undefined && (
        <Composer
          comments={comments}
          slot={slot}
          label="Edit comment"
          action={isOvertaken ? "Replace it" : "Update"}
          onSend={(text) => outboxOf(comments).edit(comment, text).then(focusMenu)}
          onClose={focusMenu}
        >
          {isOvertaken && (
            <p className="text-warning text-xs">The comment was changed while you edited, and now reads as above.</p>
          )}
        </Composer>
      )}
      <NotNotified comments={comments} comment={comment} />
    </div>
  );
}
