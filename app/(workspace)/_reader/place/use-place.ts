import { type RefObject, useEffectEvent, useLayoutEffect } from "react";
import { focusOn } from "@/app/_ui/markdown/jump";
import type { ItemRef } from "@/lib/contract/collections";
import type { Line } from "@/lib/editor/text/lines";
import { addressOpened, readPathOf } from "../../_items/address";
import { takeHandover } from "../../_items/use-view-switch";
import { aimAtFragment, aimAtPassage, elementAt } from "./aims";
import { mark, rangeOf } from "./mark";
import { ScrollKeeper } from "./scroll-keeper";
import { scrollerToLine } from "./source-lines";
import { presentVisit, rememberSpot, spotOfVisit } from "./visits";
import { watchText } from "./watch-text";

export interface Panes {
  scroller: RefObject<HTMLElement | null>;
  article: RefObject<HTMLElement | null>;
}

const longText = 30_000;

/** Layout is a third of the wait for a long page, so what is far below the screen follows a frame later. */
function layOutTopFirst(article: HTMLElement) {
  if (article.textContent.length < longText) return;
  article.toggleAttribute("data-opening", true);
  requestAnimationFrame(() => setTimeout(() => article.toggleAttribute("data-opening", false)));
}

/** Scrolls to what the address names, to where the editor was, or to where this visit was left; and holds that place. */
export function usePlace(item: ItemRef, { scroller: scrollerRef, article: articleRef }: Panes, body: string) {
  const toLine = useEffectEvent((scroller: HTMLElement, article: Element, line: Line) =>
    scrollerToLine(scroller, article, body, line),
  );
  useLayoutEffect(() => {
    const [scroller, article] = [scrollerRef.current, articleRef.current];
    if (!scroller || !article) return;
    const keeper = new ScrollKeeper(scroller, article);
    let visit: string | undefined;
    let find: string | null = null;
    const leave = () => visit && rememberSpot(visit, keeper.place);
    const markPassage = () => mark(find ? rangeOf(article, find) : undefined);

    function arrive(event?: Event) {
      if (!scroller || !article || location.pathname !== readPathOf(item)) return;
      leave();
      visit = presentVisit();
      find = new URLSearchParams(location.search).get("find");
      markPassage();
      const { hash } = location;
      const line = takeHandover(item, "read")?.line;
      const spot = event?.type === addressOpened ? undefined : spotOfVisit(visit);
      if (!event && !spot && !line && !hash && !find) layOutTopFirst(article);
      if (spot) keeper.goTo(undefined, spot);
      else if (line) keeper.goTo(() => toLine(scroller, article, line));
      else if (hash) keeper.goTo(aimAtFragment(scroller, article, hash));
      else keeper.goTo(find ? aimAtPassage(scroller, article, find) : undefined);
      const target = !spot && elementAt(article, hash);
      if (target) focusOn(target);
      // Whoever walks the sidebar by keyboard stays there.
      else if (!document.activeElement?.matches(":focus-visible:not(main)")) focusOn(scroller);
    }

    const listening = new AbortController();
    for (const name of ["popstate", addressOpened]) addEventListener(name, arrive, listening);
    addEventListener("pagehide", leave, listening);
    const stops = [keeper.start(), watchText(article, markPassage), () => listening.abort()];
    arrive();
    return () => {
      leave();
      mark(undefined);
      for (const stop of stops) stop();
    };
  }, [item, scrollerRef, articleRef]);
}
