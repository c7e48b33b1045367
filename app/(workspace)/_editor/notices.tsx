import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { plural } from "@/app/_ui/plural";
import type { Item } from "@/lib/client";
import { nounOf } from "@/lib/contract/collections";
import type { EditorSession } from "@/lib/editor/session";
import { isBusy } from "@/lib/editor/state";
import { useAccess } from "../_shell/use-access";
import { useWorkspace } from "../_shell/workspace";
import { Arrival } from "./arrival";
import type { EditorProps } from "./editor";
import { LeftDraftNotice } from "./left-draft-notice";
import { useItemActions } from "./use-item-actions";
import { useEditorState } from "./use-sessions";
import { useSettledDoc } from "./use-settled-doc";

/** Below the text, so that a notice never moves the line being typed. */
export function Notices({ item, session }: EditorProps) {
  const state = useEditorState(session);
  const { dirty, newer, lostVersion, missing, refusal, storageFailed } = state;
  const { can } = useAccess(item);
  const stranded = missing || (dirty && !can.edit);
  const idle = !isBusy(state);
  return (
    <div aria-live="polite" className="mx-auto grid w-full max-w-3xl gap-2 px-3 pb-3 empty:p-0 sm:px-10 *:shadow-float">
      {storageFailed && dirty && (
        <Notice tone="danger">
          This browser could not keep a draft: its storage is full or blocked. Save before you close this tab.
        </Notice>
      )}
      {refusal && dirty && !stranded && <Notice tone="danger">Not saved. {refusal} Your text is still here.</Notice>}
      {idle && stranded && <StrandedNotice item={item} session={session} />}
      {idle && !stranded && dirty && lostVersion && (
        <Notice tone="warning" actions={<DiscardButton session={session} label="Use the backup’s text" />}>
          The workspace was restored from a backup that lacks version {lostVersion}. Its text is still here: save to put
          it back.
        </Notice>
      )}
      {idle && !stranded && newer && <NewerNotice session={session} newer={newer} />}
      {idle && <LeftDraftNotice item={item} session={session} />}
    </div>
  );
}

function DiscardButton({ session, label }: { session: EditorSession; label: string }) {
  return (
    <Button variant="quiet" onClick={() => session.discard()}>
      {label}
    </Button>
  );
}

/** The text cannot be saved where it is: the item was deleted, or this person may no longer change it. */
function StrandedNotice({ item, session }: EditorProps) {
  const { dirty, missing } = useEditorState(session);
  const { canWrite } = useWorkspace();
  const { can, lost } = useAccess(item);
  const { busy, restore, copy } = useItemActions({ item, session });
  const actions = (
    <>
      {dirty && <DiscardButton session={session} label="Discard my edits" />}
      {canWrite && (
        <Button disabled={busy} onClick={copy}>
          Keep as a copy
        </Button>
      )}
      {can.edit && (
        <Button disabled={busy} onClick={() => restore()}>
          Restore
        </Button>
      )}
    </>
  );
  const noun = nounOf(item.collection);
  const cause = missing ? `This ${noun} was deleted.` : `You can no longer edit this ${noun}.`;
  return (
    <Notice tone="warning" actions={actions}>
      {lost ? `You no longer have access to this ${noun}.` : cause}
      {dirty && " Your unsaved text is still here."}
    </Notice>
  );
}

function NewerNotice({ session, newer }: { session: EditorSession; newer: Item }) {
  const { title } = useEditorState(session);
  const doc = useSettledDoc(session);
  const [overlaps, setOverlaps] = useState<number>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `sidesWith` reads the title and the body
  useEffect(() => {
    let current = true;
    void session.tools
      .review(session.sidesWith(newer))
      .then((review) => current && setOverlaps(review.overlaps.length));
    return () => {
      current = false;
    };
  }, [session, newer, doc, title]);

  return (
    <Notice
      tone={overlaps ? "warning" : "info"}
      actions={<Button onClick={() => session.bringIn()}>{overlaps ? "Review overlaps" : "Bring it in"}</Button>}
    >
      <Arrival item={newer} />.{" "}
      <span className="text-muted">
        {overlaps === 0 && "This newer version merges cleanly with your edits."}
        {!!overlaps && `This newer version overlaps your edits in ${plural(overlaps, "place")}.`}
      </span>
    </Notice>
  );
}
