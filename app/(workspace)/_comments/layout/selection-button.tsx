import { MessageSquarePlus } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { Button } from "@/app/_ui/button";
import { isApple } from "@/app/_ui/use-shortcut";
import type { Surface } from "../passages/surface";
import { selectionIn } from "../use-wishes";

interface Props {
  surface: Surface;
  scroller: HTMLElement;
  onPress: () => void;
}

const settleMilliseconds = 200;
const width = 112;

/** Below the end of the selection, and on a touch screen below its handle too: the system's own menu is above. */
function placeOf(selection: Range, scroller: HTMLElement) {
  const end = [...selection.getClientRects()].findLast((box) => box.width > 0) ?? selection.getBoundingClientRect();
  const pane = scroller.getBoundingClientRect();
  const top = end.bottom + (matchMedia("(pointer: coarse)").matches ? 28 : 6) - pane.top;
  return {
    left: Math.max(8, Math.min(end.right - pane.left - width / 2, scroller.clientWidth - width - 8)),
    top: Math.max(8, Math.min(top, pane.height - 52)) + scroller.scrollTop,
  };
}

/** Offers to comment on what is selected, once the selection has come to rest. */
export function SelectionButton({ surface, scroller, onPress }: Props) {
  const [place, setPlace] = useState<{ left: number; top: number }>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let [isDragging, isShown] = [false, false];
    const show = () => {
      const selection = !isDragging && selectionIn(surface.root);
      isShown = !!selection && !!surface.selection();
      setPlace(selection && isShown ? placeOf(selection, scroller) : undefined);
    };
    const showSoon = () => {
      clearTimeout(timer);
      // A tap on the button may empty the selection just before its click.
      if (isShown || selectionIn(surface.root)) timer = setTimeout(show, settleMilliseconds);
    };
    const drag = ({ type, pointerType }: PointerEvent) => {
      isDragging = type === "pointerdown" && pointerType === "mouse";
      showSoon();
    };
    const listening = new AbortController();
    document.addEventListener("selectionchange", showSoon, listening);
    surface.root.addEventListener("pointerdown", drag, listening);
    for (const name of ["pointerup", "pointercancel"] as const) addEventListener(name, drag, listening);
    showSoon();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [surface, scroller]);

  if (!place) return null;
  const press = () => {
    setPlace(undefined);
    onPress();
  };
  return createPortal(
    <Button
      className="absolute z-20 select-none shadow-float print:hidden"
      style={{ ...place, width }}
      title={`Comment (${isApple() ? "⌘⌥M" : "Ctrl+Alt+M"})`}
      aria-keyshortcuts="Control+Alt+M Meta+Alt+M"
      // The text keeps its selection.
      onMouseDown={(event) => event.preventDefault()}
      onTouchEnd={(event) => {
        event.preventDefault();
        press();
      }}
      onClick={press}
    >
      <MessageSquarePlus /> Comment
    </Button>,
    scroller,
  );
}
