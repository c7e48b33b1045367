import { useEffect, useState } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import type { DraftRef } from "@/lib/editor/browser/draft-store";
import { thisTab } from "@/lib/editor/browser/tab";
import { useWorkspace } from "../_data/workspace-context";

const ResumedSaves = onDemand(async () => (await import("../_editor/session/resumed-saves")).ResumedSaves);

/** A save that was on its way before a reload carries on, whatever the page shows. */
export function SavesFromBeforeReload() {
  const { drafts } = useWorkspace();
  const [refs, setRefs] = useState<DraftRef[]>([]);
  useEffect(() => {
    // The editor is where failing storage is reported.
    drafts.list().then(
      (all) => setRefs(all.filter(({ tab }) => tab === thisTab().id)),
      () => {},
    );
  }, [drafts]);
  return refs.length > 0 && <ResumedSaves refs={refs} />;
}
