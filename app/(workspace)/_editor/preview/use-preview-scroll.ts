import { EditorView } from "@codemirror/view";
import { type RefObject, useEffect, useEffectEvent } from "react";

const scrollRange = (element: HTMLElement) => element.scrollHeight - element.clientHeight;

/** The place in the text that is at the top of `pane`. */
function positionAtTop(pane: HTMLElement): number {
  const view = EditorView.findFromDOM(pane);
  if (!view) return 0;
  const y = pane.getBoundingClientRect().top - view.documentTop;
  const { from, length, top, height } = view.lineBlockAtHeight(y);
  return from + (length * (y - top)) / (height || 1);
}

/** How far down the preview a place in the text is. `column` has one child for each of `blocks`. */
function topOf(position: number, blocks: string[], column: HTMLElement | null): number | undefined {
  let start = 0;
  for (const [index, { length }] of blocks.entries()) {
    const element = column?.children[index] as HTMLElement | undefined;
    if (element && position < start + length) {
      return element.offsetTop + (element.offsetHeight * (position - start)) / length;
    }
    start += length;
  }
  return undefined;
}

type ElementRef = RefObject<HTMLElement | null>;

/** Keeps the preview level with `source`. Its blocks grow as they are drawn, so once sent to the end it holds on there. */
export function usePreviewScroll(
  preview: HTMLElement | null,
  source: ElementRef,
  column: ElementRef,
  blocks: string[],
) {
  // Most heights in a long text are guesses, so the same share of both panes could be screens apart.
  const matchingTop = useEffectEvent((pane: HTMLElement) =>
    blocks.length > 1 ? topOf(positionAtTop(pane), blocks, column.current) : undefined,
  );
  useEffect(() => {
    const pane = source.current;
    if (!pane || !preview) return;
    let holdsEnd = false;
    const goTo = (share: number, top?: number) => {
      holdsEnd = share > 0.999;
      preview.scrollTo({ top: top === undefined || holdsEnd || share === 0 ? share * scrollRange(preview) : top });
    };
    const follow = () => goTo(pane.scrollTop / (scrollRange(pane) || 1), matchingTop(pane));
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
