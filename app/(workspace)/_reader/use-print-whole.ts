import { type RefObject, useEffect } from "react";

/** Paper cannot unfold a section, so all are opened for as long as the page is printed. */
export function usePrintWhole(article: RefObject<HTMLElement | null>) {
  useEffect(() => {
    let folds: HTMLDetailsElement[] = [];
    const unfold = () => {
      folds = [...(article.current?.querySelectorAll<HTMLDetailsElement>("details:not([open])") ?? [])];
      for (const fold of folds) fold.open = true;
    };
    const refold = () => {
      for (const fold of folds.splice(0)) fold.open = false;
    };
    const listening = new AbortController();
    addEventListener("beforeprint", unfold, listening);
    addEventListener("afterprint", refold, listening);
    return () => listening.abort();
  }, [article]);
}
