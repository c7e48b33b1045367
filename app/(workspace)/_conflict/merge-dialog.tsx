import { ArrowDown, CircleCheck } from "lucide-react";
import { useCallback, useEffect, useRef } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { plural } from "@/app/_ui/plural";
import { type Choices, lapsedWording, undecided } from "@/lib/editor/choices";
import type { Overlap, Review } from "@/lib/editor/review";
import { Arrival } from "../_editor/arrival";
import { useEditorState } from "../_editor/use-sessions";
import type { ConflictProps } from "./conflict-dialog";
import { proseStyle } from "./marked-text";
import { OverlapCard } from "./overlap-card";
import { ReviewView } from "./review-view";

/** With more open overlaps than this, they can be decided together. */
const fewOverlaps = 3;

function summaryOf({ overlaps: { length } }: Review) {
  if (length === 0) return "The changes do not overlap, so they are already combined below.";
  return `Choose what to keep in the ${length === 1 ? "one place" : plural(length, "place")} that you both changed. The rest is already combined.`;
}

export function MergeDialog({ session, conflict }: ConflictProps) {
  const { choices, saving, lostVersion } = useEditorState(session);
  const { theirs, from, review, again } = conflict;
  const open = review ? undecided(review, choices) : [];
  const total = review?.overlaps.length ?? 0;
  const choose = useCallback((chosen: Choices) => session.choose(chosen), [session]);
  const chooseRest = (keep: "mine" | "theirs") => choose(Object.fromEntries(open.map(({ key }) => [key, { keep }])));

  const content = useRef<HTMLDivElement>(null);
  const find = (selector: string) => content.current?.querySelector<HTMLElement>(selector);
  const goToNext = () => {
    const next = find("[data-undecided] button, [data-more]");
    next?.scrollIntoView({ block: "center" });
    next?.focus();
  };
  useEffect(() => {
    if (review) content.current?.querySelector("[data-undecided]")?.scrollIntoView({ block: "nearest" });
  }, [review]);

  const renderOverlap = (overlap: Overlap) => {
    const place = total === 1 ? "Overlap" : `Overlap ${(review?.overlaps.indexOf(overlap) ?? 0) + 1} of ${total}`;
    return (
      <OverlapCard
        overlap={overlap}
        place={place}
        theirLabel={theirs.updated_by ? `${theirs.updated_by}’s edit` : `Their edit, in version ${theirs.version}`}
        choice={choices[overlap.key]}
        onChoose={choose}
      />
    );
  };

  const description = (
    <>
      {lostVersion && !again ? (
        `The workspace was restored from a backup that lacks version ${lostVersion}. What it lacks is marked as yours.`
      ) : (
        <>
          <Arrival item={theirs} clock />,{" "}
          {again
            ? "while you were merging. Your choices are kept where they still apply."
            : `while you were editing version ${from}.`}
        </>
      )}{" "}
      {review && summaryOf(review)}
    </>
  );

  const footer = (
    <>
      <div
        aria-live="polite"
        className="flex min-h-8 flex-1 flex-wrap items-center text-[13px] text-muted max-sm:basis-full"
      >
        {open.length > 0 && (
          <Button variant="quiet" className="-ml-3" onClick={goToNext}>
            <ArrowDown /> {plural(open.length, "overlap")} to decide
          </Button>
        )}
        {open.length > fewOverlaps &&
          (["mine", "theirs"] as const).map((side) => (
            <Button key={side} variant="quiet" onClick={() => chooseRest(side)}>
              Use {side} for these
            </Button>
          ))}
        {review && open.length === 0 && (
          <span className="flex items-center gap-1.5">
            <CircleCheck className="text-success" />{" "}
            {saving ? "Saving…" : `Ready to save as version ${theirs.version + 1}`}
          </span>
        )}
      </div>
      <Button onClick={() => session.cancelConflict()}>Cancel</Button>
      <Button
        variant="primary"
        className="max-sm:flex-1"
        disabled={!review || open.length > 0}
        onClick={() => session.saveMerged()}
      >
        Save merged version
      </Button>
    </>
  );

  return (
    <Dialog
      wide
      interrupts
      title="Resolve conflict"
      description={description}
      footer={footer}
      onClose={() => session.cancelConflict()}
    >
      <div ref={content} inert={!!saving}>
        {review &&
          lapsedWording(review, choices).map((text) => (
            <Notice key={text} tone="warning" className="mb-3">
              You wrote this for a passage that has changed again. Copy what you still need.
              <p className={`mt-1 text-muted ${proseStyle}`}>{text}</p>
            </Notice>
          ))}
        <ReviewView conflict={conflict} renderOverlap={renderOverlap} />
      </div>
    </Dialog>
  );
}
