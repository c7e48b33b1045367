import { Check, RotateCcw } from "lucide-react";
import { IconButton } from "@/app/_ui/button";
import { plural } from "@/app/_ui/plural";
import { Time } from "@/app/_ui/time";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { Sighting } from "@/lib/editor/comments/sightings";
import type { Thread } from "@/lib/editor/comments/threads";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";
import { Composer } from "../writing/composer";
import { outboxOf } from "../writing/outbox-of";
import { CommentView } from "./comment-view";
import { Quote } from "./quote";

interface Props {
  comments: ItemComments;
  thread: Thread;
  isActive: boolean;
  seen?: Sighting | null;
  isGone: boolean;
  /** Takes the focus from a card that is about to go. */
  onLeave: () => void;
}

const repliesWhenClosed = 2;
const linkStyle = "cursor-pointer justify-self-start rounded-sm text-accent text-xs hover:underline";

export function ThreadView({ comments, thread: { first, replies }, isActive, seen, isGone, onLeave }: Props) {
  const outbox = outboxOf(comments);
  const toast = useToast();
  const key = `${first.id}`;
  const slot: Slot = `reply:${first.id}`;
  const hasReply = usePart(comments.drafts, ({ drafts }) => drafts.has(slot));
  const isEdited = usePart(comments.drafts, ({ drafts }) => replies.some(({ id }) => drafts.has(`edit:${id}`)));
  const shown = isActive || isEdited ? replies : replies.slice(-repliesWhenClosed);
  const report = (error: unknown) => toast({ text: messageOf(error) });
  const reopen = () => outbox.setResolved(first.id, false).then(() => comments.open(key), report);

  async function resolve() {
    await outbox.setResolved(first.id, true);
    if (comments.getState().active === key) comments.update({ active: undefined });
    onLeave();
    toast({ text: "Thread resolved.", action: { label: "Undo", run: reopen } });
  }

  const resolution = (first.resolved_at || first.can.resolve) && (
    <IconButton
      label={first.resolved_at ? "Reopen" : "Resolve"}
      onClick={first.resolved_at ? reopen : () => resolve().catch(report)}
    >
      {first.resolved_at ? <RotateCcw /> : <Check />}
    </IconButton>
  );
  const whyGone = first.range ? "This passage is not in the text shown here." : "This passage is gone.";
  return (
    <>
      {first.quote !== null && <Quote text={first.quote} seen={seen} note={isGone && whyGone} isCut={!isActive} />}
      {first.deleted ? (
        <div className="-mr-1.5 flex items-center justify-between">
          <p className="text-[13px] text-muted italic">This comment was deleted.</p>
          {resolution}
        </div>
      ) : (
        <CommentView comments={comments} comment={first} isCut={!isActive} actions={resolution} />
      )}
      {shown.length < replies.length && (
        <p className="text-muted text-xs">{plural(replies.length - shown.length, "more comment")}</p>
      )}
      {shown.map((reply) => (
        <CommentView key={reply.id} comments={comments} comment={reply} isCut={!isActive} />
      ))}
      {first.resolved_at && (
        <p className="wrap-anywhere text-success text-xs">
          Resolved {first.resolved_by && `by ${first.resolved_by} `}
          <Time at={first.resolved_at} />.{(isActive || hasReply) && " A reply reopens it."}
        </p>
      )}
      {isActive || hasReply ? (
        <Composer
          comments={comments}
          slot={slot}
          label="Reply"
          action="Reply"
          placeholder="Reply…"
          onSend={(text) => outbox.add(slot, { text, reply_to: first.id }).then(() => comments.update({ active: key }))}
        />
      ) : (
        <button type="button" className={`${linkStyle} text-left`} onClick={() => comments.open(key, slot)}>
          Reply
        </button>
      )}
    </>
  );
}
