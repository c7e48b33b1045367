import { useEffect, useEffectEvent, useMemo, useRef } from "react";
import { ancestorsOf } from "@/lib/paths";
import { type Entry, keyAt, type Place } from "./model/entries";
import { type EntryRow, treeRows } from "./model/rows";
import { useCursor, useFollowCursor } from "./use-cursor";
import { newFolderKey, useNaming } from "./use-naming";
import { useShownPlace } from "./use-reveal";
import { useRowWindow } from "./use-row-window";
import { useSources, useTree } from "./use-tree";

/** The tree's rows, which of them are drawn, and the one that has the cursor. */
export function useTreeView() {
  const { store, memory } = useTree();
  const sources = useSources(store);
  const [scroller, tree] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const naming = useNaming(
    useMemo(() => treeRows(sources), [sources]),
    showMoved,
  );
  const { rows } = naming;
  const cursor = useCursor(rows);
  const view = useRowWindow(scroller, store, rows, [cursor.at, naming.at]);
  const rowRef = useFollowCursor(cursor, rows, tree, view.scrollTo);

  function reveal(place: Place, focus: boolean) {
    cursor.goTo(place, { focus });
    memory.expand(...ancestorsOf(place.path));
    void store.reveal(place);
  }

  function showMoved({ kind, key }: Entry, path: string) {
    // Someone who clicked away from the name has gone on to something else.
    const focus = !!document.activeElement?.closest("[role=tree], form");
    reveal({ kind, key: kind === "item" ? key : keyAt(kind, path), path }, focus);
  }

  const shown = useShownPlace();
  const revealShown = useEffectEvent((place: Place) =>
    reveal(place, !!cursor.pending.current?.focus && cursor.pending.current.key === place.key),
  );
  useEffect(() => void (shown && view.isVisible && revealShown(shown)), [shown, view.isVisible]);

  function toggle({ entry, expanded }: EntryRow) {
    if (expanded) memory.collapse(entry.path);
    else if (entry.kind === "folder") memory.expand(entry.path);
  }

  function addFolder(parent?: EntryRow) {
    naming.addFolder(parent);
    cursor.goTo({ key: newFolderKey });
  }

  return { ...view, rows, cursor, naming, scroller, tree, rowRef, toggle, addFolder, showMoved };
}
