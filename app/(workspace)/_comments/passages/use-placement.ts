import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import type { Sightings } from "@/lib/editor/comments/passages";
import type { Range } from "@/lib/markdown/offsets";
import type { Surface } from "./surface";

export interface Placement {
  /** The passages that have been looked for, and those of them that are in the text. */
  sightings: Sightings;
  ranges: Map<string, Range>;
}

/** What is near the screen, in pixels from the top of the text's pane, however far that is scrolled. */
export interface Nearby {
  tops: Map<string, number>;
  scrollTop: number;
  height: number;
}

const measureMilliseconds = 80;

const isSameNearby = (a: Nearby, b: Nearby) =>
  a.scrollTop === b.scrollTop && a.height === b.height && `${[...a.tops]}` === `${[...b.tops]}`;

const orderOf = ({ ranges }: Placement) => [...ranges.keys()].join();

/** Keeps the passages highlighted, and tells where they are. */
export function usePlacement(
  surface: Surface,
  scroller: HTMLElement,
  sightings: Sightings,
  active: string | undefined,
  onClick: (key?: string) => void,
) {
  const [placement, setPlacement] = useState<Placement>({ sightings: new Map(), ranges: new Map() });
  const [nearby, setNearby] = useState<Nearby>({ tops: new Map(), scrollTop: 0, height: 0 });

  const measure = useEffectEvent(() => {
    const drawn = surface.draw(active);
    const { scrollTop, clientHeight: height } = scroller;
    const origin = scroller.getBoundingClientRect().top - scrollTop;
    const next = { tops: new Map([...drawn].map(([key, top]) => [key, Math.round(top - origin)])), scrollTop, height };
    if (!isSameNearby(nearby, next)) setNearby(next);
  });
  const place = useEffectEvent(() => {
    const next = { sightings, ranges: surface.passages.ranges() };
    if (placement.sightings !== sightings || orderOf(placement) !== orderOf(next)) setPlacement(next);
    measure();
  });
  const clicked = useEffectEvent(onClick);

  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const moved = () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        measure();
      }, measureMilliseconds);
    };
    const stop = surface.start({ moved, placed: () => place(), clicked: (key) => clicked(key) });
    const resizing = new ResizeObserver(moved);
    resizing.observe(scroller);
    // The title above the text may grow.
    resizing.observe(scroller.firstElementChild as Element);
    scroller.addEventListener("scroll", moved, { passive: true });
    return () => {
      stop();
      resizing.disconnect();
      scroller.removeEventListener("scroll", moved);
      clearTimeout(timer);
    };
  }, [surface, scroller]);

  useEffect(() => surface.passages.show(sightings), [surface, sightings]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of them changes what is drawn
  useEffect(() => place(), [surface, sightings, active]);

  return { placement, nearby };
}
