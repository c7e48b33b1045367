import { useEffect } from "react";
import { useToast } from "@/app/_ui/toast";
import type { DraftRef } from "@/lib/editor/browser/draft-store";
import { useSessions } from "../../_data/use-sessions";
import { reportOutcome } from "./use-leaving-warning";

/** Sends the saves that these drafts had on their way. A component, so that the editor's code loads on demand. */
export function ResumedSaves({ refs }: { refs: DraftRef[] }) {
  const sessions = useSessions();
  const toast = useToast();
  useEffect(() => {
    void sessions.resumeSaves(refs).then((editors) => {
      for (const editor of editors) reportOutcome(editor, toast);
    });
  }, [sessions, refs, toast]);
  return null;
}
