import { Button } from "@/app/_ui/button";
import type { Review } from "@/lib/editor/conflicts/review";
import { MergeDialog } from "../../_conflict/merge-dialog";
import type { UnseenVersions } from "../../_data/use-authors";
import { SavedBy } from "../../_items/saved-by";
import type { useVerdict } from "./use-verdict";

interface Props {
  theirs: UnseenVersions;
  review: Review;
  verdict: ReturnType<typeof useVerdict>;
  failure?: string;
  saving: boolean;
  onSave: () => void;
  onBack: () => void;
}

/** It shows the whole merge, so it can accept only while no change is left out. */
function obstacleOf({ changes, taken, partly }: Props["verdict"]) {
  if (taken < changes.all.length) return "You have left changes out, so go back to them to accept";
  return partly && taken === 0 ? "Nothing of the suggestion is left. Go back to reject it" : undefined;
}

/** Resolve conflict, between a suggestion and today's text. */
export function OverlapsDialog({ theirs, review, verdict, failure, saving, onSave, onBack }: Props) {
  return (
    <MergeDialog
      voice="reviewer"
      review={review}
      choices={verdict.choices}
      onChoose={verdict.choose}
      theirs={theirs}
      saving={saving}
      obstacle={obstacleOf(verdict)}
      actions={verdict.openOverlaps === 0 && <Button onClick={onBack}>Choose among the changes</Button>}
      onSave={onSave}
      onCancel={onBack}
    >
      {failure && (
        <span role="alert" className="mb-1 block text-danger">
          {failure}
        </span>
      )}
      <SavedBy {...theirs} clock />, and this suggestion was written for version {theirs.since}.
    </MergeDialog>
  );
}
