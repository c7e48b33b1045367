import { useEffect } from "react";
import { type Toast, useToast } from "@/app/_ui/toast";
import type { EditorState } from "@/lib/editor/session/state";
import type { EditorProps } from "../../_data/use-sessions";
import { editPathOf, openItem, readPathOf } from "../../_items/address";

/** What became of the text that is on its way: a save, or live typing. */
function deliveryOf({ saving, sending, cutOff, settling, live }: EditorState) {
  if (saving) return saving;
  if (sending && cutOff) return "offline";
  return sending || settling || live === "merging" ? "sending" : undefined;
}

type Show = (toast: Toast) => void;

const isOpen = ({ item }: EditorProps) => location.pathname === editPathOf(item);

function warn({ item, session }: EditorProps, toast: Show, text: string) {
  const action = { label: "Go back", run: () => openItem(item, "edit") };
  toast({ text: `“${session.getState().base.title}” ${text}`, action });
}

/** An editor that is off the screen has no status line, so this is the only word of a save that fails. */
export function reportOutcome(editor: EditorProps, toast: Show) {
  let wasDelayed = false;
  const say = (text: string) => warn(editor, toast, text);
  const report = () => {
    const state = editor.session.getState();
    const { dirty, conflict, overtaken, refusal } = state;
    const saving = deliveryOf(state);
    if (isOpen(editor) || !saving) stop();
    if (isOpen(editor) || saving === "sending") return;
    if (saving && !wasDelayed) say("is not saved yet. Keep this tab open, and it will be sent again.");
    else if (saving) return;
    else if (conflict || overtaken) say("was not saved, because it has changed meanwhile. Your edits are kept.");
    else if (refusal) say("was not saved. Your edits are kept.");
    else if (dirty) say("still has unsaved edits.");
    else if (wasDelayed) say("is saved.");
    wasDelayed = true;
  };
  const stop = editor.session.subscribe(report);
  report();
}

/** Moving within the app loses nothing, so it is not blocked. Leaving the page is: see OpenSessions. */
export function useLeavingWarning({ item, session }: EditorProps) {
  const toast = useToast();
  useEffect(
    () => () => {
      const editor = { item, session };
      const { dirty, missing } = session.getState();
      if (isOpen(editor)) return;
      if (deliveryOf(session.getState())) reportOutcome(editor, toast);
      // The reading view has its own notice.
      else if (dirty && !missing && location.pathname !== readPathOf(item))
        warn(editor, toast, "still has unsaved edits.");
    },
    [item, session, toast],
  );
}
