import { useMemo } from "react";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";

/** The slots that hold a draft. Typing in one does not change it. */
export function useSlots({ drafts }: ItemComments): Slot[] {
  const joined = usePart(drafts, (state) => [...state.drafts.keys()].join());
  return useMemo(() => (joined ? (joined.split(",") as Slot[]) : []), [joined]);
}
