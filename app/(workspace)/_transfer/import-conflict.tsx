import { useEffect, useMemo, useState } from "react";
import { messageOf } from "@/lib/client/error-message";
import type { ItemRef } from "@/lib/contract/collections";
import type { Choices } from "@/lib/editor/conflicts/choices";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Text } from "@/lib/merge";
import { type ImportOverlap, type ImportResult, overlapIn, shownAs } from "@/lib/transfer/report";
import { MergeDialog } from "../_conflict/merge-dialog";
import { useMerge } from "../_conflict/use-merge";
import { client } from "../_data/client";
import { SavedBy } from "../_items/saved-by";

interface Props {
  path: string;
  item: ItemRef;
  overlap: Omit<ImportOverlap, "locations">;
  onSettled: (outcome: ImportResult) => void;
  onCancel: () => void;
}

/** Choices outlive a Cancel, for as long as the report is shown. */
const keptChoices = new WeakMap<object, Choices>();

/** Settles the overlaps between an imported file and its item. */
export function ImportConflict({ path, item, overlap: first, onSettled, onCancel }: Props) {
  const [overlap, setOverlap] = useState(first);
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<string>();
  const { request, base, current } = overlap;
  const sides = useMemo(
    () => ({ base: withLineFeeds(base), mine: withLineFeeds(request), theirs: withLineFeeds(current) }),
    [base, request, current],
  );
  const merge = useMerge(sides, keptChoices.get(first));
  useEffect(() => {
    keptChoices.set(first, merge.choices);
  }, [first, merge.choices]);

  async function save({ title, body }: Text) {
    if (saving) return;
    setSaving(true);
    setFailure(undefined);
    const resolved = { version: current.version, title, body: withLineEndsOf(current.body, body) };
    try {
      const { outcome, ...saved } = await client[item.collection].import(item.id, { ...request, resolved });
      onSettled({ kind: outcome, ...shownAs(item.collection, saved) });
    } catch (error) {
      const newer = overlapIn(error, request);
      if (newer) setOverlap(newer);
      else setFailure(messageOf(error));
    }
    setSaving(false);
  }

  const theirs = { collection: item.collection, item: current, since: request.base_version };
  return (
    <MergeDialog {...merge} theirs={theirs} saving={saving} onSave={save} onCancel={onCancel}>
      {failure && (
        <strong role="alert" className="mb-1 block font-medium text-danger">
          {failure}
        </strong>
      )}
      <SavedBy {...theirs} clock />,{" "}
      {overlap === first ? (
        <>
          after <span className="wrap-anywhere">{path}</span> was exported. Your edits are those in the file.
        </>
      ) : (
        "while you were merging. Your choices are kept where they still apply."
      )}
    </MergeDialog>
  );
}
