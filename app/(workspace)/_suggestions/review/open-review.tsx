import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { plural } from "@/app/_ui/plural";
import type { Item } from "@/lib/client";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { acceptedText } from "@/lib/editor/suggestions/changes";
import { OutdatedWording } from "../../_conflict/overlap-card";
import { MergeFailed } from "../../_conflict/review-view";
import { useAccess } from "../../_data/use-access";
import { type EditorProps, useEditorState } from "../../_data/use-sessions";
import { SavedBy } from "../../_items/saved-by";
import { MessageField } from "../message-field";
import { ChangeList } from "./change-list";
import { Opening } from "./opening";
import { OverlapsDialog } from "./overlaps-dialog";
import { ReviewFrame } from "./review-frame";
import { type Comparison, useComparison } from "./use-comparison";
import { useDeciding } from "./use-deciding";
import type { LoadedSuggestion } from "./use-suggestion";
import { useVerdict } from "./use-verdict";
import { useVerdictDraft } from "./use-verdict-draft";

interface Props extends EditorProps {
  loaded: LoadedSuggestion;
  onDecided: (suggestion: SuggestionSummary) => void;
}

export function OpenReview(props: Props) {
  const { shown, error, ...following } = useComparison(props.loaded, props.session);
  if (error) {
    return (
      <ReviewFrame item={props.item} suggestion={props.loaded.suggestion}>
        <MergeFailed onRetry={following.show} />
      </ReviewFrame>
    );
  }
  return shown ? <Deciding {...props} {...following} shown={shown} /> : <Opening />;
}

interface DecidingProps extends Props {
  shown: Comparison;
  /** A later version than the one that is shown. */
  arrived?: Item;
  show: (current: Item) => Promise<void>;
}

function Deciding({ item, session, loaded: { suggestion }, shown, arrived, show, onDecided }: DecidingProps) {
  const { id, base_version } = suggestion;
  const { current, review } = shown;
  const { dirty } = useEditorState(session);
  const mayDecide = useAccess(item).can.edit;
  const draft = useVerdictDraft(item, id);
  const verdict = useVerdict(draft, shown);
  const { changes, taken, openOverlaps, leftOut, partly, message } = verdict;
  const { busy, failure, accept, close } = useDeciding({ item, session, id, draft, onDecided, onStale: show });
  const [resolving, setResolving] = useState(false);

  const total = changes.all.length;
  const takesNothing = partly && taken === 0;
  const mayChoose = mayDecide && openOverlaps === 0 && total > 1;
  const save = () => accept(current, acceptedText(changes, leftOut), { partly, message });
  const failed = failure && (
    <Notice tone="danger" className="w-full">
      {failure}
    </Notice>
  );

  const footer = (mayDecide || suggestion.can.withdraw) && (
    <>
      {failed}
      <MessageField label="Message with your decision" rows={1} value={message} onChange={verdict.write} />
      <p aria-live="polite" className="mr-auto text-[13px] text-muted max-sm:basis-full empty:hidden">
        {mayDecide &&
          openOverlaps === 0 &&
          (takesNothing ? "No change is chosen" : total > 0 && `${taken} of ${plural(total, "change")} chosen`)}
      </p>
      {suggestion.can.withdraw && (
        <Button disabled={busy} onClick={() => close("withdraw", message)}>
          Withdraw
        </Button>
      )}
      {mayDecide && (
        <>
          <Button disabled={busy} onClick={() => close("reject", message)}>
            Reject
          </Button>
          <Button
            variant="primary"
            disabled={busy || (takesNothing && openOverlaps === 0)}
            onClick={openOverlaps > 0 ? () => setResolving(true) : save}
          >
            Accept
          </Button>
        </>
      )}
    </>
  );

  return (
    <>
      <ReviewFrame item={item} suggestion={suggestion} footer={footer}>
        {arrived && !busy && (
          <Notice actions={<Button onClick={() => show(arrived)}>Compare with it</Button>}>
            <SavedBy collection={item.collection} item={arrived} since={current.version} />.
          </Notice>
        )}
        {review.overlaps.length > 0 && (
          <Notice
            tone={openOverlaps > 0 ? "warning" : "info"}
            actions={mayDecide && <Button onClick={() => setResolving(true)}>Review overlaps</Button>}
          >
            The page has changed since in {plural(review.overlaps.length, "place")} that this suggestion changes too.{" "}
            {openOverlaps > 0 ? "Whoever accepts it chooses what to keep there." : "Your choices are shown below."}
          </Notice>
        )}
        <OutdatedWording review={review} choices={verdict.choices} />
        {mayDecide && dirty && <Notice>Your unsaved edits are no part of this. They stay in the editor.</Notice>}
        <div inert={busy}>
          <div className="flex min-h-8 items-center justify-between gap-2">
            <h3 className="font-medium text-[13px] text-muted">
              {total > 0 ? `${plural(total, "change")} to` : "Nothing to change in"} today’s text, version{" "}
              {current.version}
            </h3>
            {mayChoose && (
              <Button variant="quiet" onClick={() => verdict.take(changes.all, taken < total)}>
                {taken < total ? "Choose all" : "Choose none"}
              </Button>
            )}
          </div>
          <ChangeList
            changes={changes}
            leftOut={leftOut}
            onChoose={mayChoose || taken < total ? (change, isTaken) => verdict.take([change], isTaken) : undefined}
          />
        </div>
      </ReviewFrame>
      {resolving && (
        <OverlapsDialog
          theirs={{ collection: item.collection, item: current, since: base_version }}
          review={review}
          verdict={verdict}
          failure={failure}
          saving={busy}
          onSave={save}
          onBack={() => setResolving(false)}
        />
      )}
    </>
  );
}
