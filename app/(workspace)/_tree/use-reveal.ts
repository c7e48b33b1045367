import { useEffect, useSyncExternalStore } from "react";
import type { Place } from "./model/entries";

let shown: Place | undefined;
const listeners = new Set<() => void>();

function show(place: Place | undefined) {
  shown = place;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A screen says what it shows, since an item's address does not tell where in the tree it is. */
export function useReveal(place: Place | undefined) {
  const { kind, key, path } = place ?? {};
  useEffect(() => {
    show(kind && key && path ? { kind, key, path } : undefined);
    return () => show(undefined);
  }, [kind, key, path]);
}

export const useShownPlace = () => useSyncExternalStore(subscribe, () => shown);
