import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { Button } from "@/app/_ui/button";
import type { Card } from "@/lib/editor/comments/cards";
import { cardGap, stack } from "@/lib/editor/comments/stack";
import type { Nearby, Placement } from "../passages/use-placement";

interface Props {
  scroller: HTMLElement;
  /** In reading order. */
  cards: Card[];
  active?: string;
  placement: Placement;
  nearby: Nearby;
  draw: (card: Card) => ReactNode;
  onShowList: () => void;
}

/** Of those that have no place in the text, and stand at its top. */
const mostAtTop = 3;
/** No card is lower, so this many fill a screen. */
const leastHeight = 110;

/** The cards of what is near the screen, each beside its passage. They scroll with the text. */
export function Margin({ scroller, cards, active, placement, nearby, draw, onShowList }: Props) {
  const { tops, scrollTop, height } = nearby;
  const margin = useRef<HTMLElement>(null);
  /** The open card stays when its passage has scrolled far away, and so keeps the focus. */
  const lastTop = useRef<{ key?: string; top?: number }>({});
  if (active !== lastTop.current.key || tops.has(active ?? ""))
    lastTop.current = { key: active, top: tops.get(active ?? "") };
  const topOf = (key: string) => (key === active ? lastTop.current.top : tops.get(key));

  const unplaced = cards.filter(
    ({ key, hasPassage }) => !hasPassage || (placement.sightings.has(key) && !placement.ranges.has(key)),
  );
  const atTop = unplaced.filter(({ key, thread }, nth) => nth < mostAtTop || key === active || !thread);
  const placed = cards
    .filter(({ key }) => placement.ranges.has(key) && topOf(key) !== undefined)
    .sort((a, b) => (topOf(a.key) as number) - (topOf(b.key) as number));
  const isInView = (key?: string) => Math.abs((topOf(key ?? "") ?? Infinity) - scrollTop - height / 2) <= height / 2;
  const firstInView = placed.filter(({ key }) => (topOf(key) as number) < scrollTop).length;
  const middle = isInView(active) ? placed.findIndex(({ key }) => key === active) : firstInView;
  const screenful = Math.ceil(height / leastHeight);
  const above = isInView(active) ? screenful : screenful / 2;
  const drawn = placed.filter(({ key }, nth) => key === active || (nth >= middle - above && nth <= middle + screenful));

  const arrange = useEffectEvent(() => {
    const elements = [...(margin.current?.children ?? [])] as HTMLElement[];
    let below = 2 * cardGap;
    const boxes = elements.map(({ dataset: { card = "" }, offsetHeight }) => {
      const top = placement.ranges.has(card) ? topOf(card) : undefined;
      const wanted = top === undefined ? below : Math.max(top - 12, cardGap);
      if (top === undefined) below += offsetHeight + cardGap;
      return { card, wanted, height: offsetHeight };
    });
    const isOnScreen = (box: (typeof boxes)[number]) =>
      box.wanted + box.height > scrollTop && box.wanted < scrollTop + height;
    const open = boxes.findIndex((box) => box.card === active && isOnScreen(box));
    const first = boxes.findIndex((box) => box.wanted + box.height > scrollTop);
    const positions = stack(boxes, open >= 0 ? open : first >= 0 ? first : boxes.length - 1);
    for (const [nth, { style }] of elements.entries()) {
      // A new card appears in its place, and the others glide.
      style.transitionProperty = style.top ? "top" : "none";
      style.top = `${positions[nth]}px`;
    }
  });

  useLayoutEffect(() => {
    arrange();
    const resizing = new ResizeObserver(() => arrange());
    for (const element of margin.current?.children ?? []) resizing.observe(element);
    return () => resizing.disconnect();
  });

  const isAtTop = atTop.some(({ key }) => key === active);
  useEffect(() => {
    const card = isAtTop && margin.current?.querySelector(`[data-card="${active}"]`);
    if (card) card.scrollIntoView({ block: "nearest" });
  }, [isAtTop, active]);

  const cardStyle = "absolute inset-x-0 pb-px focus-within:z-10 has-[[role=menu]]:z-20 motion-safe:duration-150";
  const place = (card: Card) => (
    <div key={card.key} data-card={card.key} className={cardStyle}>
      {draw(card)}
    </div>
  );
  const more = unplaced.length > atTop.length && (
    <div key="more" className={cardStyle}>
      <Button variant="quiet" className="w-full" onClick={onShowList}>
        Show {unplaced.length - atTop.length} more
      </Button>
    </div>
  );
  return createPortal(
    <aside ref={margin} aria-label="Comments" className="comment-margin print:hidden">
      {[...atTop.map(place), more, ...drawn.map(place)]}
    </aside>,
    scroller,
  );
}
