import { useEffect } from "react";
import { useToast } from "@/app/_ui/toast";
import { editPathOf, openItem } from "../_shell/navigation";
import type { EditorProps } from "./editor";

/** Moving within the app loses nothing, so it is not blocked. Leaving the page is: see OpenSessions. */
export function useLeavingWarning({ item, session }: EditorProps) {
  const toast = useToast();
  useEffect(() => {
    const isOpen = () => location.pathname === editPathOf(item);
    const warn = (text: string) =>
      toast({
        text: `“${session.getState().base.title}” ${text}`,
        action: { label: "Go back", run: () => openItem(item) },
      });

    /** The status line has gone with the editor, so this is the only word of a save that fails. */
    function reportOutcome() {
      let wasDelayed = false;
      const report = () => {
        const { saving, dirty, conflict, refusal } = session.getState();
        if (isOpen() || !saving) stop();
        if (isOpen() || saving === "sending") return;
        if (saving && !wasDelayed) warn("is not saved yet. Keep this tab open, and it will be sent again.");
        else if (saving) return;
        else if (conflict) warn("was not saved, because it has changed meanwhile. Your edits are kept.");
        else if (refusal) warn("was not saved. Your edits are kept.");
        else if (dirty) warn("still has unsaved edits.");
        wasDelayed = true;
      };
      const stop = session.subscribe(report);
      report();
    }

    return () => {
      const { dirty, saving, missing } = session.getState();
      if (isOpen()) return;
      if (saving) reportOutcome();
      else if (dirty && !missing) warn("still has unsaved edits.");
    };
  }, [item, session, toast]);
}
