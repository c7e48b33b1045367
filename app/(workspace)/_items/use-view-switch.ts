import { isApple, useShortcut } from "@/app/_ui/use-shortcut";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import type { Line } from "@/lib/editor/text/lines";
import { useAccess } from "../_data/use-access";
import { chooseView, openAddress, openItem, sourcePathOf, type View } from "./address";

/** What one view leaves for the other: the line at the top of the screen, unless that shows the title. */
let handover: { path: string; view: View; line?: Line } | undefined;

/** Tells a view, once, that it was switched to. */
export function takeHandover(item: ItemRef, view: View) {
  const taken = handover;
  handover = undefined;
  return taken?.path === pathOf(item) && taken.view === view ? taken : undefined;
}

/** The way to the item's other view, which Ctrl or Cmd+E takes too. */
export function useViewSwitch(item: ItemRef, view: View, topLine: () => Line | undefined) {
  const { can } = useAccess(item);
  function switchView() {
    handover = { path: pathOf(item), view, line: topLine() };
    if (view === "edit" && !can.edit) return openAddress(sourcePathOf(item));
    if (can.edit) chooseView(view);
    openItem(item, view);
  }
  useShortcut("e", (event) => {
    // On a Mac, Ctrl+E goes to the end of the line.
    if (event.ctrlKey && isApple()) return;
    event.preventDefault();
    if (!event.repeat && !document.querySelector("[role=dialog]")) switchView();
  });
  return switchView;
}
