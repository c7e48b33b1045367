import type { ItemRef } from "@/lib/contract/collections";
import { commentIdOf } from "@/lib/editor/comments/cards";
import type { Slot } from "@/lib/editor/comments/drafts";
import { oldestFirst } from "@/lib/editor/comments/threads";
import { CommentView } from "./threads/comment-view";
import { ListState } from "./threads/list-state";
import { OrphanedDraft } from "./threads/orphaned-draft";
import { useSlots } from "./threads/use-slots";
import { useLiveComments, usePart } from "./use-comments";
import { Composer } from "./writing/composer";
import { outboxOf } from "./writing/outbox-of";

/** The comments about one suggestion, as one conversation. */
export function Discussion({ item, suggestion }: { item: ItemRef; suggestion: number }) {
  const comments = useLiveComments(item);
  const all = usePart(comments.list, (state) => state.comments);
  const said = oldestFirst(all ?? new Map()).filter((each) => each.suggestion === suggestion && !each.deleted);
  const slot: Slot = `suggestion:${suggestion}`;
  const isOrphaned = (other: Slot) =>
    other.startsWith("edit") &&
    comments.drafts.get(other)?.suggestion === suggestion &&
    !said.some(({ id }) => id === commentIdOf(other));
  const orphans = useSlots(comments).filter((other) => all && isOrphaned(other));
  return (
    <section aria-label="Discussion" className="grid grid-cols-1 gap-4">
      <ListState comments={comments} />
      {said.map((comment) => (
        <CommentView key={comment.id} comments={comments} comment={comment} />
      ))}
      {orphans.map((other) => (
        <OrphanedDraft key={other} comments={comments} slot={other} />
      ))}
      <Composer
        comments={comments}
        slot={slot}
        label="Comment"
        action="Comment"
        placeholder="Comment on this suggestion…"
        onSend={(text) => {
          comments.drafts.change(slot, { suggestion });
          return outboxOf(comments).add(slot, { text, suggestion });
        }}
      />
    </section>
  );
}
