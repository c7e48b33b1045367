import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { Draft } from "@/lib/editor/session/draft";
import type { EditorSession } from "@/lib/editor/session/session";
import { suggestedText } from "@/lib/editor/suggestions/suggested-text";
import { draftOf } from "@/lib/editor/suggestions/suggestion-copy";
import { type EditorProps, useSessions } from "../_data/use-sessions";
import { editPathOf, openAddress, openItem, suggestPathOf } from "../_items/address";
import { useUnsentSuggestions } from "./use-unsent-suggestions";

/** What has been decided or written in Resolve conflict goes along. Otherwise the overlaps are the reviewer's. */
function draftOfEdits(session: EditorSession): Draft {
  const { base, conflict, choices } = session.getState();
  return conflict?.review?.overlaps.some(({ key }) => choices[key])
    ? draftOf(conflict.theirs, suggestedText(conflict.review, choices))
    : draftOf(base, session.text());
}

/** The ways from an item's own views into a suggestion. */
export function useSuggesting({ item, session }: EditorProps) {
  const unsent = useUnsentSuggestions();
  const sessions = useSessions();
  const toast = useToast();

  async function moveEdits(address: string) {
    const { saving, settling } = session.getState();
    if (saving || settling) throw new Error("They are on their way to the page.");
    const isUnchanged = session.watchUnchanged();
    const copy = await unsent.replace(item, draftOfEdits(session));
    const isUntouched = copy.watchUnchanged();
    await copy.storeDraft();
    const edits = isUnchanged() && session.discard();
    openAddress(address);
    if (!edits) return;
    const undo = async () => {
      await sessions.undoDiscard(item, edits);
      if (isUntouched() && !copy.getState().saving) copy.discard();
      openItem(item, "edit");
    };
    toast({ text: "Your unsaved edits are now a suggestion.", action: { label: "Undo", run: undo } });
  }

  const report = (error: unknown) => toast({ text: `Your edits did not become a suggestion. ${messageOf(error)}` });
  return {
    /** Unsaved edits come along if they are on screen. */
    suggest() {
      const showsEdits = session.getState().dirty && location.pathname === editPathOf(item);
      if (showsEdits) moveEdits(suggestPathOf(item)).catch(report);
      else openAddress(suggestPathOf(item));
    },
    sendEdits: () => void moveEdits(`${suggestPathOf(item)}=send`).catch(report),
  };
}
