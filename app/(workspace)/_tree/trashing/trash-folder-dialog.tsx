import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { plural } from "@/app/_ui/plural";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { nameOf } from "@/lib/paths";
import { type Contents, contentsOf, trashContents } from "./trash";

function describe({ pages }: Contents) {
  if (pages.length === 0) return "It holds no pages.";
  const hasArticles = pages.some(({ collection }) => collection === "articles");
  const withdrawal = hasArticles ? " Published articles are withdrawn, and stay so if you restore them." : "";
  return `${plural(pages.length, "page")} will go to the trash, counting those in its folders.${withdrawal}`;
}

/** Files have no trash to bring them back from, so they go only if the person says so. */
export function TrashFolderDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const toast = useToast();
  const [contents, setContents] = useState<Contents>();
  const [failure, setFailure] = useState<string>();
  const [deletesFiles, setDeletesFiles] = useState(false);
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    const counting = new AbortController();
    contentsOf(path, counting.signal).then(
      setContents,
      (error) => counting.signal.aborted || setFailure(`Could not read the folder. ${messageOf(error)}`),
    );
    return () => counting.abort();
  }, [path]);

  const { pages = [], files = [] } = contents ?? {};
  async function confirm() {
    setBusy(true);
    await trashContents({ pages, files: deletesFiles ? files : [] }, toast);
    onClose();
  }

  const footer = (
    <>
      <Button disabled={busy} onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" disabled={busy || (pages.length === 0 && !deletesFiles)} onClick={confirm}>
        {busy ? "Moving…" : "Move to trash"}
      </Button>
    </>
  );
  const description = (
    <span aria-live="polite" className="wrap-anywhere">
      “{nameOf(path)}”: {contents ? describe(contents) : (failure ?? "Counting…")}
    </span>
  );
  return (
    <Dialog
      title="Move this folder to the trash?"
      description={description}
      footer={footer}
      onClose={() => busy || onClose()}
    >
      {files.length > 0 && (
        <label className="flex items-start gap-2.5">
          <input
            type="checkbox"
            className="mt-0.5 size-4 shrink-0 accent-accent"
            checked={deletesFiles}
            disabled={busy}
            onChange={({ target }) => setDeletesFiles(target.checked)}
          />
          <span>
            Also delete its {plural(files.length, "file")}
            <span className="block text-muted">
              Files do not go to the trash, and Undo does not bring them back. If you keep them, the folder stays.
            </span>
          </span>
        </label>
      )}
    </Dialog>
  );
}
