import { unfold } from "@/app/_ui/markdown/jump";
import { anchorId, percentDecoded } from "@/lib/markdown/anchors";
import { rangeOf } from "./mark";
import type { Aim } from "./scroll-keeper";
import { scrollToOffset } from "./spot";

/** Looked for in the article alone, since a heading may share its id with a part of the app. */
export const elementAt = (article: Element, hash: string) =>
  hash.length > 1
    ? article.querySelector<HTMLElement>(`#${CSS.escape(anchorId(percentDecoded(hash.slice(1))))}`)
    : null;

export const aimAtFragment =
  (scroller: HTMLElement, article: Element, hash: string): Aim =>
  () => {
    const target = elementAt(article, hash);
    if (!target) return undefined;
    unfold(target);
    return () => scrollToOffset(scroller, target, Number.parseFloat(getComputedStyle(target).scrollMarginTop) || 16);
  };

export const aimAtPassage =
  (scroller: HTMLElement, article: Element, query: string): Aim =>
  () => {
    const range = rangeOf(article, query);
    if (!range) return undefined;
    const holder = range.startContainer.parentElement;
    unfold(holder);
    // Code and tables scroll sideways by themselves.
    const wide = holder?.closest("pre, .table");
    const overhang = wide ? range.getBoundingClientRect().right - wide.getBoundingClientRect().right : 0;
    if (wide && overhang > 0) wide.scrollLeft += overhang + 48;
    return () => scrollToOffset(scroller, range, scroller.clientHeight / 3);
  };
