import { EditorView } from "@codemirror/view";
import { type RefObject, useLayoutEffect } from "react";
import type { ItemRef } from "@/lib/contract/collections";
import { indexOfLine } from "@/lib/editor/text/lines";
import { takeHandover, useViewSwitch } from "../_items/use-view-switch";

/** The line at the top of `pane`, unless the title is in view. */
function topLineOf(pane: HTMLElement | null) {
  const view = pane && EditorView.findFromDOM(pane);
  if (!view) return undefined;
  const height = pane.getBoundingClientRect().top - view.documentTop;
  if (height <= 0) return undefined;
  // A line that is mostly out of view does not count.
  const { number, text } = view.state.doc.lineAt(view.lineBlockAtHeight(height + 24).from);
  return { index: number - 1, text };
}

/** Takes up the text where the reading view left it, and returns the way back. `pane` scrolls the editor. */
export function useSwitchToReading(item: ItemRef, pane: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    const handover = takeHandover(item, "edit");
    const view = pane.current && EditorView.findFromDOM(pane.current);
    if (!handover || !view) return;
    if (handover.line) {
      const { doc } = view.state;
      const { from } = doc.line(indexOfLine(doc.toJSON(), handover.line) + 1);
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 16 }),
      });
    }
    // On a touch screen, that would only raise the keyboard over the text.
    if (!matchMedia("(pointer: coarse)").matches) view.focus();
  }, [item, pane]);
  return useViewSwitch(item, "read", () => topLineOf(pane.current));
}
