import { useCallback } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Time } from "@/app/_ui/time";
import { nounOf } from "@/lib/contract/collections";
import type { Choices } from "@/lib/editor/conflicts/choices";
import type { EditorSession } from "@/lib/editor/session/session";
import { latestVersion, type WriteConflict } from "@/lib/editor/session/state";
import { MergeDialog } from "../_conflict/merge-dialog";
import { MergeOffer } from "../_conflict/merge-offer";
import { ReviewView } from "../_conflict/review-view";
import { useTheirNames } from "../_data/use-authors";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { SavedBy } from "../_items/saved-by";
import { useSuggesting } from "../_suggestions/use-suggesting";
import { useItemActions } from "./session/use-item-actions";

interface ConflictProps extends EditorProps {
  conflict: WriteConflict;
}

export function ConflictDialog(props: ConflictProps) {
  const Variant = { edited: EditedDialog, live: LiveDialog, trashed: TrashedDialog, "not-deleted": NotDeletedDialog }[
    props.conflict.kind
  ];
  return <Variant {...props} />;
}

const retryOf = (session: EditorSession, conflict: WriteConflict) =>
  conflict.failed ? () => void session.openConflict(conflict) : undefined;

/** Leaves the overlaps to a reviewer. */
function SendAsSuggestion({ item, session, conflict }: ConflictProps) {
  const { sendEdits } = useSuggesting({ item, session });
  const { saving } = useEditorState(session);
  if (!conflict.review?.overlaps.length) return null;
  return (
    <Button disabled={!!saving} onClick={sendEdits}>
      Send as suggestion
    </Button>
  );
}

/** A save met a newer version. */
function EditedDialog({ item, session, conflict }: ConflictProps) {
  const { collection } = item;
  const { busy, copy } = useItemActions({ item, session });
  const state = useEditorState(session);
  const { theirs, from, review, mergedBefore } = conflict;
  const choose = useCallback((chosen: Choices) => session.choose(chosen), [session]);
  return (
    <MergeDialog
      review={review}
      onRetry={retryOf(session, conflict)}
      fallbackAction={
        <Button disabled={busy} onClick={copy}>
          Save a copy
        </Button>
      }
      offer={<MergeOffer />}
      actions={<SendAsSuggestion item={item} session={session} conflict={conflict} />}
      choices={state.choices}
      onChoose={choose}
      theirs={{ collection, item: theirs, since: from }}
      latest={latestVersion(state)}
      saving={!!state.saving}
      onSave={() => session.saveMerged()}
      onCancel={() => session.cancelConflict()}
    >
      {state.lostVersion && !mergedBefore ? (
        `The workspace was restored from a backup that lacks version ${state.lostVersion}. What it lacks is marked as yours.`
      ) : (
        <>
          <SavedBy collection={collection} item={theirs} since={mergedBefore ?? from} clock />,{" "}
          {mergedBefore
            ? "while you were merging. Your choices are kept where they still apply."
            : `while you were editing version ${from}.`}
        </>
      )}
    </MergeDialog>
  );
}

/** Text that was written apart overlaps the live text. The others type on, but the dialog keeps the text that it opened with. */
function LiveDialog({ item, session, conflict }: ConflictProps) {
  const { choices } = useEditorState(session);
  const { theirs, review, mergedBefore } = conflict;
  const choose = useCallback((chosen: Choices) => session.choose(chosen), [session]);
  return (
    <MergeDialog
      isLive
      actions={<SendAsSuggestion item={item} session={session} conflict={conflict} />}
      review={review}
      onRetry={retryOf(session, conflict)}
      choices={choices}
      onChoose={choose}
      theirs={{ collection: item.collection, item: theirs, since: theirs.version }}
      onSave={() => session.together.acceptMerge()}
      onCancel={() => session.cancelConflict()}
    >
      {mergedBefore === undefined
        ? "The live text changed while you were writing apart from it."
        : "Someone typed in the same place while you were merging. Your other choices are kept."}
    </MergeDialog>
  );
}

/** A save met the trash. */
function TrashedDialog({ item, session, conflict: { theirs } }: ConflictProps) {
  const { busy, restore, copy } = useItemActions({ item, session });
  const noun = nounOf(item.collection);
  const close = () => session.cancelConflict();
  const description = (
    <>
      <strong className="font-medium text-ink">
        {theirs.updated_by ? `${theirs.updated_by} deleted this ${noun}` : `This ${noun} was deleted`}
      </strong>{" "}
      <Time at={theirs.updated_at} clock />, in version {theirs.version}. Your text is still here. Bring the {noun} back
      with your edits, or save them as a new {noun}.
    </>
  );
  const footer = (
    <>
      <Button variant="quiet" onClick={close}>
        Cancel
      </Button>
      <Button disabled={busy} onClick={copy}>
        Save a copy
      </Button>
      <Button variant="primary" disabled={busy} onClick={() => restore({ andSave: true })}>
        Restore with my edits
      </Button>
    </>
  );
  return <Dialog interrupts title="Resolve conflict" description={description} footer={footer} onClose={close} />;
}

/** A delete met a version that the person has not seen. */
function NotDeletedDialog({ item, session, conflict }: ConflictProps) {
  const { busy, trash } = useItemActions({ item, session });
  const unseen = { collection: item.collection, item: conflict.theirs, since: conflict.from };
  const { name } = useTheirNames(unseen);
  const close = () => session.cancelConflict();
  const description = (
    <>
      <SavedBy {...unseen} clock />, so the {nounOf(item.collection)} was not deleted. This is what changed since
      version {conflict.from}.
    </>
  );
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="danger" disabled={busy} onClick={() => trash(conflict.theirs)}>
        Delete anyway
      </Button>
    </>
  );
  return (
    <Dialog wide interrupts title="Resolve conflict" description={description} footer={footer} onClose={close}>
      <ReviewView review={conflict.review} onRetry={retryOf(session, conflict)} theirName={name} />
    </Dialog>
  );
}
