import { Button, buttonStyle } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { DraftList } from "../_items/draft-list";

export function UnsavedExportDialog({ onClose }: { onClose: () => void }) {
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <a href="/export" download className={buttonStyle("primary")} onClick={() => setTimeout(onClose)}>
        Export anyway
      </a>
    </>
  );
  const description = "The export holds saved versions only. To include your unsaved edits, save them first.";
  return (
    <Dialog title="Export without unsaved edits?" description={description} footer={footer} onClose={onClose}>
      <DraftList onOpened={onClose} />
    </Dialog>
  );
}
