import { type KeyboardEvent, type MouseEvent, useRef } from "react";
import { isLetter } from "@/app/_ui/use-shortcut";
import { joinPath, pathProblem } from "@/lib/paths";
import { parseAddress } from "../_items/address";
import type { Entry } from "./model/entries";
import { rowAfterKey, rowStartingWith, startsWith } from "./model/keys";
import { hasEarlier, hasMore } from "./model/listing";
import type { EntryRow, Row } from "./model/rows";
import type { Cursor } from "./use-cursor";
import { useTree } from "./use-tree";

const typeAheadMilliseconds = 700;

/** No name sorts after it. */
const lastName = "\u{10fffd}";

interface Options {
  rows: Row[];
  cursor: Cursor;
  pageSize: () => number;
  toggle: (row: EntryRow) => void;
  rename?: (row: EntryRow) => void;
}

/** The keys of the ARIA tree pattern. In a long folder they also reach what has not been read. */
export function useTreeKeys({ rows, cursor, pageSize, toggle, rename }: Options) {
  const { store } = useTree();
  const typed = useRef({ text: "", at: 0 });
  const lastKey = useRef<object | undefined>({});

  function go(destination: { key: string } | undefined) {
    if (destination) cursor.goTo({ key: destination.key }, { focus: true });
    return !!destination;
  }

  function skip(folder: string, name: string, choose: (entries: Entry[]) => Entry | undefined) {
    const [listing, around, key] = [store.listingOf(folder), joinPath(folder, name), lastKey.current];
    if (!(hasMore(listing) || hasEarlier(listing)) || pathProblem(around)) return;
    void store.skipTo(folder, around, (entries) => lastKey.current === key && go(choose(entries)));
  }

  function act({ key, timeStamp, currentTarget }: KeyboardEvent<HTMLElement>, row: EntryRow): boolean {
    const [first, last] = [rows[0], rows.at(-1)];
    const start = timeStamp - typed.current.at < typeAheadMilliseconds ? typed.current.text : "";
    typed.current.at = 0;
    if (key === "Enter") currentTarget.querySelector("a")?.click();
    else if (key === "F2") rename?.(row);
    else if (key === " " && !start) toggle(row);
    else if (key === (row.expanded ? "ArrowLeft" : "ArrowRight")) toggle(row);
    else if (key === "Home" && first && !first.entry) skip("", "-/-", (entries) => entries[0]);
    else if (key === "End" && last && !last.entry && last.note !== "empty") {
      skip(last.folder, lastName, (entries) => entries.at(-1));
    } else if ([...key].length === 1) {
      const text = start + key;
      typed.current = { text, at: timeStamp };
      if (!go(rowStartingWith(text, rows, cursor.at)))
        skip(row.folder, text, (entries) => entries.find(startsWith(text)));
    } else return go(rowAfterKey(key, rows, cursor.at, pageSize())) || key.startsWith("Arrow");
    return true;
  }

  function onKey(event: KeyboardEvent<HTMLElement>, row: EntryRow) {
    const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    if (isShortcut || event.key === "Shift" || event.target instanceof HTMLInputElement) return;
    // Straight after a click, E is meant for the page that it opened.
    if (!lastKey.current && isLetter(event.nativeEvent, "e") && parseAddress(location.pathname)?.view === "read")
      return;
    lastKey.current = {};
    if (act(event, row)) event.preventDefault();
  }

  function onClick({ currentTarget, detail }: MouseEvent<HTMLElement>) {
    if (detail > 0) lastKey.current = undefined;
    currentTarget.focus({ preventScroll: true });
  }

  return { onKey, onClick };
}
