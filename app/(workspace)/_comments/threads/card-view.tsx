import { type FocusEvent, type MouseEvent, memo } from "react";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { Sighting } from "@/lib/editor/comments/sightings";
import type { Thread } from "@/lib/editor/comments/threads";
import type { EditorSession } from "@/lib/editor/session/session";
import type { ItemComments } from "../item-comments";
import { authorOf } from "./comment-view";
import { OrphanedDraft } from "./orphaned-draft";
import { PageComposer } from "./page-composer";
import { PassageDraft } from "./passage-draft";
import { ThreadView } from "./thread-view";

export interface CardViewProps {
  comments: ItemComments;
  session: EditorSession;
  cardKey: string;
  thread?: Thread;
  isActive: boolean;
  seen?: Sighting | null;
  isGone: boolean;
  onLeave: () => void;
}

/** A click on a card, or the keyboard's arrival at it, opens it. */
export const CardView = memo(({ cardKey: key, thread, ...props }: CardViewProps) => {
  const { comments, isActive } = props;
  const open = () => isActive || comments.open(key);
  // A card that moved as the pointer went down would take its buttons from under it.
  const onFocus = ({ target, currentTarget }: FocusEvent) =>
    target === currentTarget && target.matches(":focus-visible") && open();
  const onClick = ({ target, currentTarget }: MouseEvent) =>
    currentTarget.contains(target as Node) && !(target as Element).closest("a, button, [role=menu]") && open();
  const label = !thread ? "New comment" : thread.first.deleted ? "Thread" : `Thread by ${authorOf(thread.first)}`;
  return (
    // biome-ignore lint/a11y/useSemanticElements lint/a11y/useKeyWithClickEvents: the focus opens it, and the page's one article is its text
    <div
      role="group"
      aria-label={label}
      aria-current={isActive || undefined}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus opens it
      tabIndex={0}
      className={`grid grid-cols-1 gap-2.5 rounded-lg border bg-raised p-3 ${isActive ? "border-edge shadow-float" : "cursor-pointer hover:border-edge"}`}
      onFocus={onFocus}
      onClick={onClick}
    >
      {thread ? (
        <ThreadView {...props} thread={thread} />
      ) : key === "page" ? (
        <PageComposer comments={comments} />
      ) : key.startsWith("passage") ? (
        <PassageDraft {...props} slot={key as Slot} />
      ) : (
        <OrphanedDraft comments={comments} slot={key as Slot} />
      )}
    </div>
  );
});
