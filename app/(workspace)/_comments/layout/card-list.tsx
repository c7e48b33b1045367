import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import type { Card } from "@/lib/editor/comments/cards";

interface Props {
  cards: Card[];
  active?: string;
  /** A reply in the open card scrolls to itself. */
  seeksReply: boolean;
  draw: (card: Card) => ReactNode;
}

/** Draws the cards in view, and the open one, which may have the focus. */
export function CardList({ cards, active, seeksReply, draw }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  const open = cards.findIndex(({ key }) => key === active);
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => pane.current,
    getItemKey: (nth) => cards[nth]?.key ?? nth,
    estimateSize: () => 140,
    overscan: 3,
    paddingStart: 4,
    useFlushSync: false,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), open])].filter((nth) => nth >= 0).sort((a, b) => a - b),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: not when another's comment arrives above it
  useEffect(() => void (open >= 0 && !seeksReply && list.scrollToIndex(open)), [list, active, open >= 0]);
  const openTop = list.getVirtualItems().find(({ index }) => index === open)?.start;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it moves as the cards above are measured
  useEffect(() => void pane.current?.querySelector("[data-sought]")?.scrollIntoView({ block: "nearest" }), [openTop]);
  return (
    <div ref={pane} className="min-h-0 flex-1 overflow-y-auto">
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div
            key={key}
            ref={list.measureElement}
            data-index={index}
            className="absolute inset-x-0 px-3 pb-2 has-[[role=menu]]:z-10"
            style={{ top: start }}
          >
            {draw(cards[index] as Card)}
          </div>
        ))}
      </div>
    </div>
  );
}
