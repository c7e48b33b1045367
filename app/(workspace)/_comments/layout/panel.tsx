import { X } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { type Card, cardOf } from "@/lib/editor/comments/cards";
import type { ItemComments } from "../item-comments";
import { RequestReviewButton } from "../request-review";
import { ListState } from "../threads/list-state";
import { PageComposer } from "../threads/page-composer";
import { usePart } from "../use-comments";
import { CardList } from "./card-list";

interface Props {
  comments: ItemComments;
  cards: Card[];
  active?: string;
  draw: (card: Card) => ReactNode;
  onClose: () => void;
  ref: Ref<HTMLElement>;
}

/** All threads as a list: beside the text, or in a sheet below it on a narrow screen. */
export function Panel({ comments, cards, active, draw, onClose, ref }: Props) {
  const { threads, comments: read } = usePart(comments.list, (state) => state);
  const seeksReply = usePart(comments, ({ soughtReply }) => !!soughtReply);
  const [showsResolved, setShowsResolved] = useState(false);
  const resolved = threads.filter(({ first }) => first.resolved_at).map(cardOf);
  // What is opened from elsewhere, or reopened here, is among the open ones.
  if (showsResolved && active && !resolved.some(({ key }) => key === active)) setShowsResolved(false);
  const shown = showsResolved ? resolved : cards.filter(({ key }) => key !== "page");
  const tab = (isResolved: boolean, label: string, count: number) => (
    <Button
      variant="quiet"
      aria-pressed={showsResolved === isResolved}
      onClick={() => {
        comments.update({ active: undefined });
        setShowsResolved(isResolved);
      }}
    >
      {label} <span className="font-normal tabular-nums">{count}</span>
    </Button>
  );
  const isWritingElsewhere = cards.some(({ key }) => key === active && key !== "page");
  return (
    <aside
      ref={ref}
      aria-label="Comments"
      tabIndex={-1}
      className="z-10 flex shrink-0 flex-col bg-panel outline-none max-lg:h-[min(58dvh,75%)] max-lg:rounded-t-xl max-lg:border-t max-lg:shadow-float lg:w-80 lg:border-l print:hidden"
    >
      <div className="flex items-center gap-1 py-2 pr-1.5 pl-3 max-lg:py-1">
        {tab(false, "Open", threads.length - resolved.length)}
        {tab(true, "Resolved", resolved.length)}
        <IconButton label="Close comments" className="ml-auto" onClick={onClose}>
          <X />
        </IconButton>
      </div>
      <div className="grid max-h-1/2 shrink-0 grid-cols-1 gap-2 overflow-y-auto px-3 py-1 empty:hidden">
        <ListState comments={comments} />
        {!showsResolved && (
          <div className={isWritingElsewhere ? "max-lg:not-focus-within:hidden" : ""}>
            <PageComposer comments={comments} />
          </div>
        )}
      </div>
      {shown.length > 0 ? (
        <CardList key={`${showsResolved}`} cards={shown} active={active} seeksReply={seeksReply} draw={draw} />
      ) : (
        <p className="flex-1 px-6 py-8 text-center text-[13px] text-muted">
          {read && (showsResolved ? "Resolved threads will be here." : "Select some text to comment on it.")}
        </p>
      )}
      <div className={`border-t p-1.5 empty:hidden ${isWritingElsewhere ? "max-lg:hidden" : ""}`}>
        <RequestReviewButton item={comments.item} />
      </div>
    </aside>
  );
}
