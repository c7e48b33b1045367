import { EditorView } from "@codemirror/view";
import { type RefObject, useEffect, useRef } from "react";
import { lastAtMost } from "@/lib/markdown/offsets";

const scrollRange = (element: HTMLElement) => element.scrollHeight - element.clientHeight;

/**
 * How far down the preview the text at the top of `pane` is. Most heights in a long text are guesses, so the same share
 * of both panes could be screens apart. A short text has no sections, and gives nothing.
 */
function matchingTop(pane: HTMLElement, preview: HTMLElement): number | undefined {
  const view = EditorView.findFromDOM(pane);
  const first = preview.querySelector("[data-start]");
  if (!view || !first?.parentElement) return undefined;
  const y = pane.getBoundingClientRect().top - view.documentTop;
  const line = view.lineBlockAtHeight(y);
  const position = line.from + (line.length * (y - line.top)) / (line.height || 1);
  const sections = [...first.parentElement.children] as HTMLElement[];
  const starts = sections.map(({ dataset }) => Number(dataset.start));
  const index = lastAtMost(starts, position);
  // The pieces of one long paragraph share a start.
  const [start = 0, end = view.state.doc.length] = [starts[index], starts[index + 1]];
  const [from, to] = [sections[starts.indexOf(start)], sections[index]];
  if (!from || !to) return 0;
  const height = to.offsetTop + to.offsetHeight - from.offsetTop;
  return from.offsetTop + (height * (position - start)) / (end - start || 1);
}

/**
 * Keeps the preview level with `source`, and gives a function that levels it now. Its sections grow as they are drawn,
 * so once sent to the end it holds on there.
 */
export function usePreviewScroll(preview: HTMLElement | null, source: RefObject<HTMLElement | null>) {
  const level = useRef(() => {});
  useEffect(() => {
    const pane = source.current;
    if (!pane || !preview) return;
    let holdsEnd = false;
    const goTo = (share: number, top?: number) => {
      holdsEnd = share > 0.999;
      preview.scrollTo({ top: top === undefined || holdsEnd || share === 0 ? share * scrollRange(preview) : top });
    };
    const follow = () => goTo(pane.scrollTop / (scrollRange(pane) || 1), matchingTop(pane, preview));
    level.current = follow;
    const letGo = () => {
      holdsEnd = false;
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "End") return letGo();
      event.preventDefault();
      goTo(1);
    };

    const listening = new AbortController();
    const { signal } = listening;
    pane.addEventListener("scroll", follow, { signal });
    preview.addEventListener("keydown", onKey, { signal });
    for (const name of ["wheel", "pointerdown"]) preview.addEventListener(name, letGo, { signal, passive: true });
    const growth = new ResizeObserver(() => holdsEnd && goTo(1));
    growth.observe(preview.firstElementChild as Element);
    follow();
    return () => {
      listening.abort();
      growth.disconnect();
    };
  }, [source, preview]);
  return () => level.current();
}
