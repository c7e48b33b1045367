import { type RefObject, useEffect, useState } from "react";
import { isLetter } from "@/app/_ui/use-shortcut";
import type { ItemComments } from "./item-comments";

export function selectionIn(root: Element): Range | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && !range.collapsed && range.intersectsNode(root) ? range : undefined;
}

/** Ctrl or Cmd with Alt and M. On some Windows layouts those keys are AltGr, and type a letter. */
const isShortcut = (event: KeyboardEvent) =>
  event.altKey &&
  !event.shiftKey &&
  isLetter(event, "m") &&
  (event.metaKey || (event.ctrlKey && event.key !== "µ" && !event.getModifierState("AltGraph")));

/** Listens for the shortcut, and tells whether text has ever been selected, which is the sign that a comment may follow. */
export function useWishes(comments: ItemComments, scroller: RefObject<HTMLElement | null>) {
  const [hasSelected, setHasSelected] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      if (!isShortcut(event) || document.querySelector("[role=dialog]")) return;
      event.preventDefault();
      comments.update({ wantsComment: true });
    };
    addEventListener("keydown", onKey, listening);
    const onSelection = () => scroller.current && selectionIn(scroller.current) && setHasSelected(true);
    if (!hasSelected) {
      document.addEventListener("selectionchange", onSelection, listening);
      onSelection();
    }
    return () => listening.abort();
  }, [comments, scroller, hasSelected]);
  return hasSelected;
}
