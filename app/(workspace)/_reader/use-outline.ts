import { useEffect, useState } from "react";
import { elementAt } from "./place/aims";
import { countAbove, offsetIn } from "./place/spot";
import { textNodesIn } from "./place/text-nodes";
import type { Panes } from "./place/use-place";
import { watchText } from "./place/watch-text";

export interface OutlineEntry {
  id: string;
  text: string;
  /** From 0, for the highest level that the text uses. */
  depth: number;
}

const mostLevels = 3;
const mostEntries = 500;

/** The highest levels, and fewer of them where there would be too many. */
function headingsIn(article: Element) {
  const all = [...article.querySelectorAll<HTMLElement>(":is(h1, h2, h3, h4, h5, h6)[id]:not(.said)")];
  const levels = [...new Set(all.map(({ tagName }) => tagName))].sort().slice(0, mostLevels);
  const chosen = () => all.filter(({ tagName }) => levels.includes(tagName));
  while (levels.length > 1 && chosen().length > mostEntries) levels.pop();
  const headings = chosen().slice(0, mostEntries);
  const entries = headings.map((heading): OutlineEntry => {
    const words = textNodesIn(heading).map(({ data }) => data);
    return { id: heading.id, text: words.join("").trim(), depth: levels.indexOf(heading.tagName) };
  });
  return { headings, entries: entries.filter(({ text }) => text) };
}

function headingOnScreen(scroller: HTMLElement, article: Element, headings: HTMLElement[]) {
  if (scroller.scrollTop === 0) return undefined;
  // The last headings cannot reach the top, so there the one that was jumped to counts.
  const target = elementAt(article, location.hash);
  const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
  if (isAtEnd && target && headings.includes(target) && offsetIn(scroller, target) >= 0) return target;
  const shown = headings.filter((heading) => !heading.closest("details:not([open])"));
  return shown[countAbove(scroller, shown, 64) - 1];
}

/** Read from the page, since a long text is parsed on another thread. */
export function useOutline({ scroller: scrollerRef, article: articleRef }: Panes) {
  const [entries, setEntries] = useState<OutlineEntry[]>([]);
  const [current, setCurrent] = useState<string>();
  useEffect(() => {
    const [scroller, article] = [scrollerRef.current, articleRef.current];
    if (!scroller || !article) return;
    let headings: HTMLElement[] = [];
    const follow = () => setCurrent(headingOnScreen(scroller, article, headings)?.id);
    const read = () => {
      const found = headingsIn(article);
      headings = found.headings;
      setEntries(found.entries.length > 1 ? found.entries : []);
      follow();
    };
    read();
    const listening = new AbortController();
    for (const name of ["scroll", "focusin"]) scroller.addEventListener(name, follow, listening);
    const stop = watchText(article, read);
    return () => {
      listening.abort();
      stop();
    };
  }, [scrollerRef, articleRef]);
  return { entries, current };
}
