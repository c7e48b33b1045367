import { useLayoutEffect, useState } from "react";

/** A readable column, and the cards beside it. */
const leastWidth = 860;

/** Whether the text's pane has room for a margin. The pane is marked, so that its text and outline make way. */
export function useMargin(scroller: HTMLElement, hasCards: boolean, showsList: boolean) {
  const [hasRoom, setHasRoom] = useState(() => scroller.offsetWidth >= leastWidth);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(() => setHasRoom(scroller.offsetWidth >= leastWidth));
    resizing.observe(scroller, { box: "border-box" });
    return () => resizing.disconnect();
  }, [scroller]);
  useLayoutEffect(() => {
    scroller.toggleAttribute("data-margin", hasRoom && hasCards && !showsList);
    scroller.toggleAttribute("data-comments", (hasRoom && hasCards) || showsList);
  }, [scroller, hasRoom, hasCards, showsList]);
  return hasRoom;
}
