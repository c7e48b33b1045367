import type { Change } from "@/lib/client";
import { isReconnection, useLive } from "./use-live";

/** Hears of each change to any item's comments and suggestions. It is called with nothing when some may have been missed. */
export function useReviewChanges(listener: (change?: Change) => void) {
  useLive((event) => {
    if (event.kind === "review") listener(event.change);
    else if (isReconnection(event)) listener();
  });
}
