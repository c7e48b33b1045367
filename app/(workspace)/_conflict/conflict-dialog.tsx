import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Time } from "@/app/_ui/time";
import { nounOf } from "@/lib/contract/collections";
import type { Conflict } from "@/lib/editor/state";
import { Arrival } from "../_editor/arrival";
import type { EditorProps } from "../_editor/editor";
import { useItemActions } from "../_editor/use-item-actions";
import { MergeDialog } from "./merge-dialog";
import { ReviewView } from "./review-view";

export interface ConflictProps extends EditorProps {
  conflict: Conflict;
}

export function ConflictDialog(props: ConflictProps) {
  const Variant = { edited: MergeDialog, trashed: TrashedDialog, kept: KeptDialog }[props.conflict.kind];
  return <Variant {...props} />;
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
function KeptDialog({ item, session, conflict }: ConflictProps) {
  const { busy, trash } = useItemActions({ item, session });
  const close = () => session.cancelConflict();
  const description = (
    <>
      <Arrival item={conflict.theirs} clock />, so the {nounOf(item.collection)} was not deleted. This is what changed
      since version {conflict.from}.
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
      <ReviewView conflict={conflict} />
    </Dialog>
  );
}
