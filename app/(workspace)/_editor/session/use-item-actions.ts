import { useRouter } from "next/navigation";
import { useState } from "react";
import { useToast } from "@/app/_ui/toast";
import type { Item } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { moveToTrash, restoreFromTrash, saveCopy } from "@/lib/editor/session/trash-and-copy";
import { noteOwnWrite, rememberWrite } from "../../_data/item-cache";
import { useAccess } from "../../_data/use-access";
import { usePublication } from "../../_data/use-publication";
import { type EditorProps, useSessions } from "../../_data/use-sessions";
import { useWorkspace } from "../../_data/workspace-context";
import { openItem } from "../../_items/address";
import { watchStaying } from "../../_items/watch-staying";

/** Writes other than a save. One that fails says why and changes nothing. */
export function useItemActions({ item, session }: EditorProps) {
  const toast = useToast();
  const sessions = useSessions();
  const router = useRouter();
  const { user } = useWorkspace().session;
  const { sharing } = useAccess(item);
  const { publication, reload } = usePublication(item);
  const [busy, setBusy] = useState(false);

  async function attempt(failure: string, work: () => Promise<void>) {
    setBusy(true);
    try {
      await work();
    } catch (error) {
      toast({ text: `${failure} ${messageOf(error)}` });
    } finally {
      setBusy(false);
    }
  }

  const restore = ({ andSave = false } = {}) =>
    attempt("Could not restore it.", async () => {
      await restoreFromTrash(session);
      const { newer, base } = session.getState();
      rememberWrite(item.collection, newer ?? base);
      if (andSave) session.save();
      void reload();
      openItem(item, "edit");
    });

  const trash = (seen?: Item) =>
    attempt("Could not delete it.", async () => {
      const { result: isTrashed, hasStayed } = await watchStaying(() => moveToTrash(session, seen));
      if (!isTrashed) return;
      const { base, dirty } = session.getState();
      noteOwnWrite();
      const page = publication?.published ? ", and took its public page down" : "";
      const text = `Moved “${base.title}” to the trash${page}.${dirty ? " Your unsaved edits stay in this browser." : ""}`;
      toast({ text, action: { label: "Undo", run: restore } });
      if (hasStayed) router.push("/");
    });

  const copy = () =>
    attempt("Could not save a copy.", async () => {
      // A copy must not show the team what only a few could read.
      const created = await saveCopy(session, user ? (sharing?.visibility ?? "private") : undefined);
      rememberWrite(item.collection, created);
      openItem({ collection: item.collection, id: created.id }, "edit");
    });

  function discard() {
    const draft = session.discard();
    if (!draft) return;
    const undo = () =>
      attempt("Could not bring the text back.", async () => {
        await sessions.undoDiscard(item, draft);
        openItem(item, "edit");
      });
    toast({ text: "Your unsaved text was discarded.", action: { label: "Undo", run: undo } });
  }

  return { busy, trash, restore, copy, discard };
}
