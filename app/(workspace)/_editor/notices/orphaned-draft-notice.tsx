import { useEffect, useMemo, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { OrphanedDraft } from "@/lib/editor/browser/orphaned-drafts";
import type { Draft } from "@/lib/editor/session/draft";
import { addedWords } from "@/lib/editor/text/added-words";
import type { EditorProps } from "../../_data/use-sessions";
import { useEditorState, useSessions } from "../../_data/use-sessions";
import { useWorkspace } from "../../_data/workspace-context";

const excerptOf = ({ head, text }: Draft) => addedWords(text.live?.base ?? head.base, text);

/** Offers the drafts of closed tabs, one at a time. */
export function OrphanedDraftNotice({ item, session }: EditorProps) {
  const sessions = useSessions();
  const { drafts } = useWorkspace();
  const { dirty } = useEditorState(session);
  const toast = useToast();
  const [orphan, setOrphan] = useState<OrphanedDraft>();
  useEffect(() => {
    let latest = 0;
    const look = async () => {
      const turn = ++latest;
      const [found] = await sessions.orphanedDrafts(item).catch(() => []);
      if (turn === latest) setOrphan(found);
    };
    void look();
    addEventListener("focus", look);
    const unsubscribe = drafts.subscribe(look);
    return () => {
      removeEventListener("focus", look);
      unsubscribe();
    };
  }, [sessions, drafts, item]);
  const excerpt = useMemo(() => orphan && excerptOf(orphan.draft), [orphan]);
  if (!orphan) return null;

  const report = (error: unknown) => toast({ text: `The draft is unchanged. ${messageOf(error)}` });
  const discard = async () => {
    const slot = drafts.slot(orphan.ref);
    await slot.remove();
    const undo = () => slot.write(orphan.draft, { head: true }).catch(report);
    toast({ text: "Draft discarded.", action: { label: "Undo", run: undo } });
  };
  const actions = (
    <>
      <Button variant="quiet" onClick={() => discard().catch(report)}>
        Discard draft
      </Button>
      <Button onClick={() => sessions.adopt(session, orphan).catch(report)}>Restore draft</Button>
    </>
  );
  return (
    <Notice actions={actions}>
      An unsaved draft was left in this browser <Time at={orphan.draft.text.typedAt} />.
      {dirty && " Restoring it replaces your present unsaved edits, which are kept as a draft in their turn."}
      {excerpt && <q className="line-clamp-2 text-muted">{excerpt}</q>}
    </Notice>
  );
}
