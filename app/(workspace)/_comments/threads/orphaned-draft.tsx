import type { Slot } from "@/lib/editor/comments/drafts";
import type { ItemComments } from "../item-comments";
import { Composer } from "../writing/composer";
import { outboxOf } from "../writing/outbox-of";

/** A reply or an edit whose comment has been deleted. */
export function OrphanedDraft({ comments, slot }: { comments: ItemComments; slot: Slot }) {
  const { suggestion } = comments.drafts.get(slot) ?? {};
  const what = slot.startsWith("reply") ? "thread that you were answering" : "comment that you were editing";
  return (
    <Composer
      comments={comments}
      slot={slot}
      label="Comment"
      action="Comment"
      onSend={(text) => outboxOf(comments).add(slot, { text, suggestion })}
    >
      <p className="text-warning text-xs">The {what} was deleted. You can send your text as a new comment.</p>
    </Composer>
  );
}
