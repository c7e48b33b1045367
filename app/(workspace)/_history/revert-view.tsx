import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Notice } from "@/app/_ui/notice";
import { plural } from "@/app/_ui/plural";
import { ConflictError, type Item, type ItemRef } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { undecided } from "@/lib/editor/conflicts/choices";
import { firstVersionOf, isInterrupted } from "@/lib/history/entries";
import { MergeFailed } from "../_conflict/review-view";
import { client } from "../_data/client";
import type { UnseenVersions } from "../_data/use-authors";
import { SavedBy } from "../_items/saved-by";
import { DiffView } from "./diff-view";
import { UndoOverlaps } from "./undo-overlaps";
import { useLayout } from "./use-layout";
import { type Revert, useRevertPlan } from "./use-revert-plan";
import { nameOf } from "./wording";

interface Props {
  item: ItemRef;
  revert: Revert;
  onSaved: (written: Item, what: string) => Promise<void>;
  onCancel: () => void;
}

/** Shows what a restore or an undo would change, and writes it only over the version that it was shown against. */
export function RevertView({ item, revert, onSaved, onCancel }: Props) {
  const { collection } = item;
  const [unseen, setUnseen] = useState<UnseenVersions>();
  const [failure, setFailure] = useState<string>();
  const [busy, setBusy] = useState(false);
  const { current, merge, result, finish, loading } = useRevertPlan(item, revert, unseen?.item);
  const { layout, layoutSwitch } = useLayout();
  const { version, group } = revert.entry;
  const change = `the ${group ? "sitting" : "change"} of ${nameOf(revert.entry).toLowerCase()}`;
  const isUndo = revert.kind === "undo";
  const overlaps = merge.review?.overlaps ?? [];
  const open = merge.review ? undecided(merge.review, merge.choices).length : 0;

  async function write() {
    if (!current || !result) return;
    setBusy(true);
    setFailure(undefined);
    const api = client[collection];
    try {
      const written = await (isUndo
        ? api.save(current, { ...result.text, ...(group ? { message: `Undid ${change}` } : { undoes: version }) })
        : api.restore(current, { fromVersion: version }));
      finish();
      await onSaved(written, isUndo ? `Undid ${change}.` : `Restored version ${version}.`);
    } catch (error) {
      if (!(error instanceof ConflictError)) setFailure(messageOf(error));
      else if (error.deleted) setFailure("It was moved to the trash meanwhile, so nothing was written.");
      else setUnseen({ collection, item: error.current, since: current.version });
    }
    setBusy(false);
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-3 border-b px-4 py-2.5 sm:pl-7">
        <div className="min-w-0 flex-1">
          <h3 className="font-semibold">{isUndo ? `Undo ${change}?` : `Restore version ${version}?`}</h3>
          <p className="text-muted text-xs">
            {overlaps.length > 0
              ? `Later edits touch it in ${plural(overlaps.length, "place")}. Choose what to keep there.`
              : isUndo
                ? `${isInterrupted(revert.entry) ? "Edits in between and later ones" : "Later edits"} are kept. This is what will change.`
                : "Later versions stay in the history. This is what will change."}
          </p>
        </div>
        {layoutSwitch}
      </div>
      {(failure || unseen) && (
        <div role="alert" className="shrink-0 border-b px-4 py-3 sm:pl-7">
          <Notice tone="warning">
            {failure ??
              (unseen && (
                <>
                  <SavedBy {...unseen} />, so nothing was written. The changes below now start from that version. Look
                  again before you go on.
                </>
              ))}
          </Notice>
        </div>
      )}
      {isUndo && current && (
        <UndoOverlaps
          {...merge}
          undone={firstVersionOf(revert.entry)}
          later={{ collection, item: current, since: version }}
        />
      )}
      <div className="flex min-h-0 flex-1 flex-col">
        {current && result ? (
          <DiffView
            comparison={result.comparison}
            layout={layout}
            names={[`Now, version ${current.version}`, "Afterwards"]}
          />
        ) : merge.onRetry ? (
          <MergeFailed className="m-4" onRetry={merge.onRetry} />
        ) : open > 0 ? (
          <p className="m-auto p-4 text-center text-muted">The result appears here once you have chosen.</p>
        ) : (
          <LoadingOrError {...loading} />
        )}
      </div>
      <div className="flex min-h-14 shrink-0 flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5 sm:pl-7">
        <p aria-live="polite" className="mr-auto text-[13px] text-muted">
          {open > 0 && `${plural(open, "overlap")} to decide`}
          {result?.comparison.changed === false && "Nothing would change."}
        </p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button variant="primary" disabled={busy || !result?.comparison.changed} onClick={write}>
          {isUndo ? "Undo" : "Restore"} as {current ? `version ${current.version + 1}` : "a new version"}
        </Button>
      </div>
    </div>
  );
}
