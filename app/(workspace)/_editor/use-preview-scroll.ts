import { type RefObject, useEffect } from "react";

const scrollRange = (element: HTMLElement) => element.scrollHeight - element.clientHeight;

/** Keeps the preview level with `source`. Its blocks grow as they are drawn, so once sent to the end it holds on there. */
export function usePreviewScroll(preview: HTMLElement | null, source: RefObject<HTMLElement | null>) {
  useEffect(() => {
    const pane = source.current;
    if (!pane || !preview) return;
    let holdsEnd = false;
    const goTo = (share: number) => {
      holdsEnd = share > 0.999;
      preview.scrollTo({ top: share * scrollRange(preview) });
    };
    const follow = () => goTo(pane.scrollTop / (scrollRange(pane) || 1));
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
}
