import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { onDemand } from "@/app/_ui/on-demand";
import { plural } from "@/app/_ui/plural";
import type { Item } from "@/lib/client";
import { nounOf } from "@/lib/contract/collections";
import { isBusy } from "@/lib/editor/session/state";
import { useAccess } from "../../_data/use-access";
import type { EditorProps } from "../../_data/use-sessions";
import { useEditorState } from "../../_data/use-sessions";
import { useWorkspace } from "../../_data/workspace-context";
import { SavedBy } from "../../_items/saved-by";
import { TakenDownNotice } from "../../_publishing/taken-down-notice";
import { useItemActions } from "../session/use-item-actions";
import { useSettledDoc } from "../session/use-settled-doc";
import { LiveNotices } from "../together/live-notices";
import { DiscardButton } from "./discard-button";
import { OrphanedDraftNotice } from "./orphaned-draft-notice";

const ArrivedNotice = onDemand(async () => (await import("./arrived-notice")).ArrivedNotice);

interface Props extends EditorProps {
  /** A notice leaves once it is answered, so the focus must go elsewhere. */
  onAnswered: () => void;
  children: ReactNode;
}

/** Below the text, so that a notice never moves the line being typed. */
export function Notices({ item, session, onAnswered, children }: Props) {
  const state = useEditorState(session);
  const { dirty, newer, lostVersion, missing, refusal, storageFailed, arrived, overtaken, live, joined } = state;
  const { can } = useAccess(item);
  const cannotSave = missing || (dirty && !can.edit);
  const idle = !isBusy(state);
  // The live text is newer than any version, and has a notice of its own.
  const showsNewer = !joined && (overtaken || (live !== "apart" && live !== "merging"));
  const onClick = ({ target, nativeEvent }: MouseEvent) => {
    // After a tap, that would only raise the on-screen keyboard.
    if ((target as Element).closest("[data-notices] button") && (nativeEvent as PointerEvent).pointerType !== "touch")
      onAnswered();
  };
  return (
    <div
      aria-live="polite"
      data-notices
      className="mx-auto grid w-full max-w-3xl gap-2 px-3 pb-3 empty:p-0 sm:px-10 *:shadow-float"
      onClickCapture={onClick}
    >
      {storageFailed && (dirty || (state.sending && state.cutOff)) && (
        <Notice tone="danger">
          This browser could not keep a draft: its storage is full or blocked.{" "}
          {dirty ? "Save before you close this tab." : "Keep this tab open until it has reconnected."}
        </Notice>
      )}
      {refusal && dirty && !cannotSave && <Notice tone="danger">Not saved. {refusal} Your text is still here.</Notice>}
      {idle && cannotSave && <CannotSaveNotice item={item} session={session} />}
      {idle && !cannotSave && dirty && lostVersion && live !== "apart" && (
        <Notice tone="warning" actions={<DiscardButton item={item} session={session} label="Use the backup’s text" />}>
          The workspace was restored from a backup that lacks version {lostVersion}. Its text is still here: save to put
          it back.
        </Notice>
      )}
      {idle && !cannotSave && newer && showsNewer && <NewerNotice item={item} session={session} newer={newer} />}
      {!cannotSave && <LiveNotices item={item} session={session} />}
      {arrived && <ArrivedNotice item={item} session={session} arrived={arrived} />}
      {!missing && <TakenDownNotice item={item} session={session} />}
      {idle && <OrphanedDraftNotice item={item} session={session} />}
      {children}
    </div>
  );
}

/** The text cannot be saved where it is: the item is gone, or this person may no longer change it. */
function CannotSaveNotice({ item, session }: EditorProps) {
  const { dirty, missing, lostItem } = useEditorState(session);
  const { canWrite } = useWorkspace();
  const { can, lost } = useAccess(item);
  const { busy, restore, copy } = useItemActions({ item, session });
  const actions = (
    <>
      {dirty && (
        <DiscardButton item={item} session={session} label={lostItem ? "Discard this text" : "Discard my edits"} />
      )}
      {canWrite && (dirty || !lostItem) && (
        <Button disabled={busy} onClick={copy}>
          Keep as a copy
        </Button>
      )}
      {can.edit && !lostItem && (
        <Button disabled={busy} onClick={() => restore()}>
          Restore
        </Button>
      )}
    </>
  );
  const noun = nounOf(item.collection);
  if (lostItem) {
    return (
      <Notice tone="warning" actions={actions}>
        The workspace was restored from a backup that lacks this {noun}.
        {dirty && " Its text is still here, and may be the only copy."}
      </Notice>
    );
  }
  const cause = missing ? `This ${noun} was deleted.` : `You can no longer edit this ${noun}.`;
  return (
    <Notice tone="warning" actions={actions}>
      {lost ? `You no longer have access to this ${noun}.` : cause}
      {dirty && " Your unsaved text is still here."}
    </Notice>
  );
}

function NewerNotice({ item, session, newer }: EditorProps & { newer: Item }) {
  const { base, title, overtaken } = useEditorState(session);
  const doc = useSettledDoc(session);
  const [overlaps, setOverlaps] = useState<number>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `sidesWith` reads the title and the body
  useEffect(() => {
    let current = true;
    void session.review(session.sidesWith(newer)).then((review) => current && setOverlaps(review?.overlaps.length));
    return () => {
      current = false;
    };
  }, [session, newer, doc, title]);

  const action = overtaken ? (
    <Button onClick={() => session.openConflict({ kind: "edited", theirs: newer })}>Resolve conflict</Button>
  ) : (
    <Button onClick={() => session.bringIn()}>{overlaps ? "Review overlaps" : "Bring it in"}</Button>
  );
  return (
    <Notice tone={overlaps || overtaken ? "warning" : "info"} actions={action}>
      {overtaken && "Not saved. "}
      <SavedBy collection={item.collection} item={newer} since={base.version} />.{" "}
      <span className="text-muted">
        {overlaps === 0 && "This newer version merges cleanly with your edits."}
        {!!overlaps && `This newer version overlaps your edits in ${plural(overlaps, "place")}.`}
      </span>
    </Notice>
  );
}
