import { useEffect, useState } from "react";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import type { DraftRef } from "@/lib/editor/browser/draft-store";
import { useWorkspace } from "./workspace-context";

export type DraftKind = "drafts" | "suggestionDrafts";

/** Every draft of this account in this browser, from any tab. */
export function useDraftRefs(kind: DraftKind = "drafts"): DraftRef[] {
  const drafts = useWorkspace()[kind];
  const [refs, setRefs] = useState<DraftRef[]>([]);
  useEffect(() => {
    // The editor is where failing storage is reported.
    const read = () => void drafts.list().then(setRefs, () => {});
    read();
    return drafts.subscribe(read);
  }, [drafts]);
  return refs;
}

export const useAllDraftRefs = () => [...useDraftRefs(), ...useDraftRefs("suggestionDrafts")];

export const useHasDraft = (item: ItemRef) => useDraftRefs().some((ref) => pathOf(ref) === pathOf(item));
