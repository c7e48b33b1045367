import { type RefObject, useLayoutEffect, useMemo, useReducer, useRef, useState } from "react";
import type { Place } from "./model/entries";
import type { Row } from "./model/rows";

type Destination = Pick<Place, "key"> & Partial<Place>;

export interface Cursor {
  /** The row that Tab reaches. -1 in an empty tree. */
  at: number;
  setKey: (key: string) => void;
  /** Scrolls to a row as soon as the tree has it. */
  goTo: (destination: Destination, options?: { focus: boolean }) => void;
  pending: RefObject<(Destination & { focus?: boolean }) | undefined>;
}

/** If its row goes, the cursor takes the one that comes in its place. */
export function useCursor(rows: Row[]): Cursor {
  const [key, setKey] = useState<string>();
  const [, redraw] = useReducer(() => ({}), {});
  const last = useRef(0);
  const pending: Cursor["pending"] = useRef(undefined);
  const at = useMemo(() => {
    const found = key === undefined ? -1 : rows.findIndex((row) => row.key === key);
    const below = found >= 0 ? found : rows.findIndex((row, index) => row.entry && index >= last.current);
    return below >= 0 ? below : rows.findLastIndex((row) => row.entry);
  }, [rows, key]);
  useLayoutEffect(() => {
    last.current = at;
  });
  const goTo: Cursor["goTo"] = (destination, options) => {
    pending.current = { ...destination, ...options };
    redraw();
  };
  return { at, setKey, goTo, pending };
}

/** Brings the view and the focus to where the cursor was sent. */
export function useFollowCursor(
  { at, setKey, pending }: Cursor,
  rows: Row[],
  tree: RefObject<HTMLElement | null>,
  scrollTo: (index: number) => void,
) {
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    const { key, kind, path, focus } = pending.current ?? {};
    const isThere = (row: Row) => row.key === key && (kind !== "item" || row.entry?.path === path);
    const index = key && tree.current?.offsetParent ? rows.findIndex(isThere) : -1;
    if (key && index >= 0) {
      pending.current = undefined;
      wantsFocus.current ||= !!focus;
      scrollTo(index);
      setKey(key);
      if (index !== at) return;
    }
    // A row may come late, and a menu that was opened meanwhile would close if it lost the focus.
    if (wantsFocus.current && !document.querySelector("[role=menu]")) {
      tree.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    }
    wantsFocus.current = false;
  });
  // A row that goes while it has the focus hands it on.
  const [rowRef] = useState(() => (row: HTMLElement | null) => () => {
    wantsFocus.current ||= !!row?.contains(document.activeElement);
  });
  return rowRef;
}
