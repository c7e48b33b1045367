import { type RefObject, startTransition, useEffect, useState } from "react";

/**
 * The first and last of `column`'s children within a screen of the viewport. An IntersectionObserver would check every
 * child in every frame, also while someone only types.
 */
export function useNearChildren(scroller: HTMLElement | null, column: RefObject<HTMLElement | null>) {
  const [[from, to], setRange] = useState<[number, number]>([0, 0]);
  useEffect(() => {
    const parent = column.current;
    if (!scroller || !parent) return;
    const measure = () => {
      const { scrollTop, clientHeight } = scroller;
      const tops = Array.from(parent.children, (child) => (child as HTMLElement).offsetTop);
      const indexAt = (y: number) =>
        Math.max(
          0,
          tops.findLastIndex((top) => top <= y),
        );
      const [from, to] = [indexAt(scrollTop - clientHeight), indexAt(scrollTop + 2 * clientHeight)];
      startTransition(() => setRange((range) => (range[0] === from && range[1] === to ? range : [from, to])));
    };
    const resizing = new ResizeObserver(measure);
    for (const element of [scroller, parent]) resizing.observe(element);
    scroller.addEventListener("scroll", measure);
    return () => {
      resizing.disconnect();
      scroller.removeEventListener("scroll", measure);
    };
  }, [scroller, column]);
  return [from, to] as const;
}
