import { type RefObject, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { flushSync } from "react-dom";
import type { Row } from "./model/rows";
import type { TreeStore } from "./model/tree-store";

/** How many rows before the end of what has been read the next page is asked for. */
const readAhead = 50;
const overscan = 10;

/** The `touch` variant of globals.css. */
const touchScreen = () => matchMedia("(width < 48rem), (pointer: coarse)");

function subscribeToTouch(listener: () => void) {
  const media = touchScreen();
  media.addEventListener("change", listener);
  return () => media.removeEventListener("change", listener);
}

/** By how many places the row that was highest in view has moved. */
function shiftOf(old: Row[], rows: Row[], highest: number) {
  // Rows that someone has scrolled up to, and waits for, come in above the ones that they see.
  const top = old[highest]?.page === -1 ? highest + 1 : highest;
  const key = old[top]?.key;
  if (top === 0 || rows[top]?.key === key) return 0;
  const now = rows.findIndex((row) => row.key === key);
  return now < 0 ? 0 : now - top;
}

/** Rows of one height need no measuring, so this costs the same for any number of them. */
function useRowsInView(scroller: RefObject<HTMLElement | null>, rows: Row[], height: number) {
  const [first, setFirst] = useState(0);
  const [count, setCount] = useState(0);

  // In the same render as the new rows, so that those in view keep their elements.
  const [placedIn, setPlacedIn] = useState(rows);
  if (placedIn !== rows) {
    setPlacedIn(rows);
    setFirst(first + shiftOf(placedIn, rows, first));
  }
  const before = useRef(rows);
  useLayoutEffect(() => {
    const [view, old] = [scroller.current, before.current];
    before.current = rows;
    if (!view) return;
    const shift = shiftOf(old, rows, Math.floor(view.scrollTop / height));
    if (shift !== 0) view.scrollTop += shift * height;
    setFirst(Math.floor(view.scrollTop / height));
  }, [rows, height, scroller]);

  useEffect(() => {
    const view = scroller.current as HTMLElement;
    const measure = () =>
      flushSync(() => {
        setFirst(Math.floor(view.scrollTop / height));
        setCount(Math.ceil(view.clientHeight / height));
      });
    const sizes = new ResizeObserver(measure);
    sizes.observe(view);
    view.addEventListener("scroll", measure);
    return () => {
      sizes.disconnect();
      view.removeEventListener("scroll", measure);
    };
  }, [scroller, height]);
  return { first, count };
}

/** Draws only the rows in view and those at `kept`, holds them still while others come and go, and keeps them fresh. */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, store: TreeStore, rows: Row[], kept: number[]) {
  const isTouch = useSyncExternalStore(subscribeToTouch, () => touchScreen().matches);
  const height = isTouch ? 44 : 32;
  const { first, count } = useRowsInView(scroller, rows, height);

  useEffect(() => {
    const view = scroller.current;
    if (!view?.clientHeight) return;
    const top = Math.floor(view.scrollTop / height);
    const bottom = top + Math.ceil(view.clientHeight / height);
    for (let index = Math.max(top - readAhead, 0); index <= bottom + readAhead; index++) {
      const row = rows[index];
      const isInView = index >= top && index <= bottom;
      if (!row) break;
      if (row.page < 0) {
        // Whoever sees the top of a folder should see its real start.
        if (index <= bottom) void store.load(row.folder, isInView ? "start" : row.page);
      } else if (isInView || (!row.entry && index > top)) void store.load(row.folder, row.page);
    }
  });

  const inView = Array.from({ length: count && count + 2 * overscan }, (_, step) => first - overscan + step);
  return {
    height,
    isTouch,
    isVisible: count > 0,
    drawn: [...new Set([...inView, ...kept])].filter((index) => rows[index]).sort((a, b) => a - b),
    pageSize: () => Math.max(count - 1, 1),
    /** A row that is far away comes to the middle, and one that is near just into view. */
    scrollTo(index: number) {
      const view = scroller.current;
      if (!view) return;
      const [highest, lowest] = [index * height, (index + 1) * height - view.clientHeight];
      const nearest = Math.max(lowest, Math.min(view.scrollTop, highest));
      view.scrollTop = Math.abs(nearest - view.scrollTop) > 3 * height ? (highest + lowest) / 2 : nearest;
    },
  };
}
