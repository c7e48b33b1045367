import { useEffect, useState } from "react";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import type { DraftRef } from "@/lib/editor/browser/draft-store";
import { useWorkspace } from "./workspace-context";

/** Every draft of this account in this browser, from any tab. */
export function useDraftRefs(): DraftRef[] {
  const { drafts } = useWorkspace();
  const [refs, setRefs] = useState<DraftRef[]>([]);
  useEffect(() => {
    // The editor is where failing storage is reported.
    const read = () => void drafts.list().then(setRefs, () => {});
    read();
    return drafts.subscribe(read);
  }, [drafts]);
  return refs;
}

export const useHasDraft = (item: ItemRef) => useDraftRefs().some((ref) => pathOf(ref) === pathOf(item));
