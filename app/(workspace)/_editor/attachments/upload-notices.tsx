import { useSyncExternalStore } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Progress } from "@/app/_ui/progress";
import type { Uploads } from "@/lib/editor/attachments/uploads";

/** At most two, however many files were dropped, so that the text stays in view. */
export function UploadNotices({ uploads }: { uploads: Uploads }) {
  const all = useSyncExternalStore(uploads.subscribe, uploads.list);
  const failed = all.filter(({ failure }) => failure !== undefined);
  const waiting = all.filter(({ failure }) => failure === undefined);
  const named = ([first, ...others]: typeof all) =>
    `“${first?.file.name}”${others.length > 0 ? ` and ${others.length} more` : ""}`;
  const forEach = (list: typeof all, action: "retry" | "cancel") => () => {
    for (const { id } of action === "cancel" ? [...list].reverse() : list) uploads[action](id);
  };
  return (
    <>
      {failed[0] && (
        <Notice
          tone="danger"
          actions={
            <>
              <Button variant="quiet" onClick={forEach(failed, "cancel")}>
                Dismiss
              </Button>
              <Button onClick={forEach(failed, "retry")}>Try again</Button>
            </>
          }
        >
          The upload of {named(failed)} failed. {failed[0].failure} Your text is still here.
        </Notice>
      )}
      {waiting[0] && (
        <Notice
          actions={
            <Button variant="quiet" onClick={forEach(waiting, "cancel")}>
              Cancel upload
            </Button>
          }
        >
          Uploading {named(waiting)}
          <div className="mt-1.5 w-56 max-w-full">
            <Progress aria-label="Upload" value={waiting[0].progress} />
          </div>
        </Notice>
      )}
    </>
  );
}
