import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { pathOf } from "@/lib/contract/collections";
import { useAccess } from "../_data/use-access";
import { useDraftRefs } from "../_data/use-draft-refs";
import { DeletedBy } from "./trash-list";
import type { TrashActions, TrashDialogState } from "./use-trash-actions";

const TrashedText = onDemand(async () => (await import("./trashed-text")).TrashedText, Loading);

interface Props {
  opened: TrashDialogState;
  actions: TrashActions;
  onOpen: (opened: TrashDialogState | undefined) => void;
}

export function TrashDialog({ opened: { step, item, warning }, actions, onOpen }: Props) {
  const { can } = useAccess(item);
  const hasDraft = useDraftRefs().some((ref) => pathOf(ref) === pathOf(item));
  const hasSuggestion = useDraftRefs("suggestionDrafts").some((ref) => pathOf(ref) === pathOf(item));
  const close = () => onOpen(undefined);
  if (step === "erase") {
    const description = (
      <>
        <strong className="wrap-anywhere font-medium text-ink">“{item.title}”</strong> and its whole history will be
        erased for everyone, with the attached files that no other page uses. This cannot be undone.
        {hasDraft && (
          <span className="mt-2 block text-warning">
            This browser also holds a draft of it, with unsaved edits. The draft is not erased: it stays on the welcome
            page until you discard it or keep it as a copy.
          </span>
        )}
        {hasSuggestion && (
          <span className="mt-2 block text-warning">
            This browser also holds an unsent suggestion for it, which can then never be sent. Its text stays on the
            welcome page until you discard it.
          </span>
        )}
      </>
    );
    const footer = (
      <>
        <Button onClick={close}>Cancel</Button>
        <Button variant="danger" disabled={actions.busy} onClick={() => actions.erase(item)}>
          Delete forever
        </Button>
      </>
    );
    return <Dialog key={step} title="Delete forever?" description={description} footer={footer} onClose={close} />;
  }

  const footer = can.edit && (
    <>
      {can.delete_forever && <Button onClick={() => onOpen({ step: "erase", item })}>Delete forever</Button>}
      <Button variant="primary" disabled={actions.busy} onClick={() => actions.restore(item)}>
        Restore
      </Button>
    </>
  );
  return (
    <Dialog
      key={step}
      wide
      interrupts={!!warning}
      title={item.title}
      description={<DeletedBy item={item} />}
      footer={footer}
      onClose={close}
    >
      {warning && (
        <Notice tone="danger" className="mb-4">
          {warning}
        </Notice>
      )}
      <TrashedText item={item} />
    </Dialog>
  );
}
