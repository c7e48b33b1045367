import { type KeyboardEvent, useCallback, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { isComposing } from "@/lib/editor/browser/typing";
import { type Card, cardWithDraft, inReadingOrder, openCards } from "@/lib/editor/comments/cards";
import { isBlank, type Slot } from "@/lib/editor/comments/drafts";
import type { EditorProps } from "../_data/use-sessions";
import { Margin } from "./layout/margin";
import { Panel } from "./layout/panel";
import { SelectionButton } from "./layout/selection-button";
import { useMargin } from "./layout/use-margin";
import { startDraft } from "./passages/draft-passages";
import type { Surface } from "./passages/surface";
import { usePlacement } from "./passages/use-placement";
import { useRecheck } from "./passages/use-recheck";
import { useSightings } from "./passages/use-sightings";
import { CardView } from "./threads/card-view";
import { useSlots } from "./threads/use-slots";
import { useComments, usePart } from "./use-comments";

export interface TextProps extends EditorProps {
  /** The pane that the text scrolls in. */
  scroller: HTMLElement;
}

/** The highlights, the margin and the list, over either view's text. */
export function ThreadsOnText({ item, session, scroller, surface }: TextProps & { surface: Surface }) {
  const comments = useComments(item);
  const { active, sought, showsList, wantsComment } = usePart(comments, (state) => state);
  const { threads, comments: read } = usePart(comments.list, (state) => state);
  const slots = useSlots(comments);
  const unordered = useMemo(() => {
    // Until the list is here, nothing tells that a draft's thread is gone.
    const isHere = (slot: Slot) => !comments.drafts.get(slot)?.suggestion && (read || slot.startsWith("pa"));
    return openCards(threads, slots.filter(isHere), active);
  }, [comments, threads, read, slots, active]);

  const hasRoom = useMargin(scroller, unordered.length > 0, !!showsList);
  const sightings = useSightings(comments, { item, session }, unordered);
  const { placement, nearby } = usePlacement(surface, scroller, sightings, active, (key) =>
    comments.update({ active: key, sought: key }),
  );
  useRecheck(comments, session, surface, unordered);
  const cards = useMemo(() => inReadingOrder(unordered, placement.ranges), [unordered, placement]);
  const activeCard = cards.find(({ key }) => key === active);
  const showsPanel = showsList || (!hasRoom && !!activeCard);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a long text may be drawn later
  useEffect(() => {
    const isLookedFor = sought === active && (!activeCard?.hasPassage || placement.sightings.has(sought ?? ""));
    if (sought && isLookedFor && surface.reveal(sought)) comments.update({ sought: undefined });
  }, [comments, surface, sought, active, activeCard, placement, nearby]);

  // Without a margin, nothing else would show that a draft has outlived a reload.
  const showDraft = useEffectEvent(() => {
    const card = !hasRoom && !comments.getState().active && cardWithDraft(unordered, slots);
    if (card) comments.open(card.key);
  });
  const isRead = !!read;
  useEffect(() => (isRead ? showDraft() : undefined), [isRead]);

  // A draft that is left before its first letter goes.
  useEffect(() => {
    for (const [slot, draft] of comments.drafts.getState().drafts) {
      if (draft.passage && slot !== comments.getState().active && isBlank(draft)) comments.drafts.set(slot);
    }
    if (active && !activeCard && read && active === comments.getState().active) comments.update({ active: undefined });
  }, [comments, active, activeCard, read]);

  function startComment() {
    const [selection, key] = [surface.selection(), surface.passageAtCaret()];
    comments.update({ wantsComment: undefined });
    if (selection) {
      surface.deselect();
      startDraft(comments, session, selection);
    } else if (key) comments.open(key, /^\d/.test(key) ? `reply:${Number(key)}` : (key as Slot));
    else comments.update({ showsList: true, active: undefined, focus: "page" });
  }
  const onShortcut = useEffectEvent(startComment);
  useEffect(() => (wantsComment ? onShortcut() : undefined), [wantsComment]);

  const panel = useRef<HTMLElement>(null);
  const leave = useCallback(
    () =>
      comments.getState().showsList || matchMedia("(pointer: coarse)").matches
        ? panel.current?.focus()
        : surface.focus(),
    [comments, surface],
  );
  function close() {
    comments.update({ active: undefined, showsList: false });
    surface.focus();
  }
  const onKeyDown = (event: KeyboardEvent) =>
    event.key === "Escape" && !event.defaultPrevented && !isComposing(event.nativeEvent) && close();

  const draw = ({ key, thread, hasPassage }: Card) => (
    <CardView
      comments={comments}
      session={session}
      cardKey={key}
      thread={thread}
      isActive={key === active}
      seen={placement.sightings.get(key)}
      isGone={hasPassage && placement.sightings.has(key) && !placement.ranges.has(key)}
      onLeave={leave}
    />
  );
  const shared = { cards, active, draw };
  const showList = () => comments.update({ showsList: true });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape comes from the controls within
    <div className="contents" onKeyDown={onKeyDown}>
      <SelectionButton surface={surface} scroller={scroller} onPress={startComment} />
      {showsPanel && <Panel ref={panel} comments={comments} {...shared} onClose={close} />}
      {!showsPanel && hasRoom && cards.length > 0 && (
        <Margin scroller={scroller} placement={placement} nearby={nearby} {...shared} onShowList={showList} />
      )}
    </div>
  );
}
