import { ArrowDown, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { plural } from "@/app/_ui/plural";
import { resolvedText, undecided } from "@/lib/editor/conflicts/choices";
import type { Overlap, Review } from "@/lib/editor/conflicts/review";
import { isSameText, withLineFeeds } from "@/lib/editor/session/working-copy";
import type { Text } from "@/lib/merge";
import { type UnseenVersions, useTheirNames } from "../_data/use-authors";
import { OutdatedWording, OverlapCard } from "./overlap-card";
import { ReviewView } from "./review-view";
import type { Merge } from "./use-merge";

/** With more open overlaps than this, they can be decided together. */
const fewOverlaps = 3;

/** What to call the sides: for the person who wrote one of them, and for a reviewer, who wrote neither. */
const voices = {
  writer: { name: "You", edit: "Your edit", both: "Both of you", changers: "you both", mine: "mine", theirs: "theirs" },
  reviewer: {
    name: "Suggested",
    edit: "The suggestion",
    both: "Both",
    changers: "both have",
    mine: "suggested",
    theirs: "current",
  },
};

function summaryOf({ overlaps: { length } }: Review, changers: string) {
  if (length === 0) return "The changes do not overlap, so they are already combined below.";
  return `Choose what to keep in the ${length === 1 ? "one place" : plural(length, "place")} that ${changers} changed. The rest is already combined.`;
}

interface Props extends Merge {
  /** The other side: the item as it is saved, and the version that mine started from. */
  theirs: UnseenVersions;
  /** The highest version known, if another may have arrived since `theirs`. */
  latest?: number;
  /** A sentence on how the conflict came about. */
  children: ReactNode;
  saving?: boolean;
  /** A way to go on without the merge, shown in place of its button once it has failed. */
  fallbackAction?: ReactNode;
  /** Shown above the merged text when there is nothing to decide. */
  offer?: ReactNode;
  /** The other side is a live text, and no version. */
  isLive?: boolean;
  voice?: keyof typeof voices;
  /** Other ways to go on, beside the main one. */
  actions?: ReactNode;
  /** Why the merged text cannot be saved from here. */
  obstacle?: string;
  /** `merged` may be the same as `theirs`, which the dialog has then called nothing to save. */
  onSave: (merged: Text) => void;
  onCancel: () => void;
}

export function MergeDialog(props: Props) {
  const { review, onRetry, choices, onChoose, theirs, latest, children, saving, fallbackAction, onSave, onCancel } =
    props;
  const authors = useTheirNames(theirs);
  const names = props.isLive ? { name: "The others", edit: "The live text" } : authors;
  const voice = voices[props.voice ?? "writer"];
  const open = review ? undecided(review, choices) : [];
  const merged = useMemo(() => review && resolvedText(review, choices), [review, choices]);
  const chooseRest = (keep: "mine" | "theirs") => onChoose(Object.fromEntries(open.map(({ key }) => [key, { keep }])));

  const content = useRef<HTMLDivElement>(null);
  const goToNext = () => {
    const next = content.current?.querySelector<HTMLElement>("[data-undecided] button, [data-more]");
    next?.scrollIntoView({ block: "center" });
    next?.focus();
  };
  useEffect(() => {
    if (review) content.current?.querySelector("[data-undecided]")?.scrollIntoView({ block: "nearest" });
  }, [review]);

  const renderOverlap = (overlap: Overlap) => (
    <OverlapCard
      overlap={overlap}
      among={review?.overlaps ?? []}
      mineLabel={voice.edit}
      mineOffer={voice.mine}
      theirOffer={voice.theirs}
      theirLabel={names.edit}
      choice={choices[overlap.key]}
      onChoose={onChoose}
    />
  );

  function outcomeOf(merged: Text) {
    const { version } = theirs.item;
    if (saving) return "Saving…";
    if (props.obstacle) return props.obstacle;
    if (props.isLive) return "Ready to join the live text";
    if (latest && latest > version) {
      return `Version ${latest} has arrived. You will see it merged in before you save version ${latest + 1}.`;
    }
    return isSameText(withLineFeeds(merged), withLineFeeds(theirs.item))
      ? `Nothing to save: this is the same as version ${version}`
      : `Ready to save as version ${version + 1}`;
  }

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
              Use {voice[side]} for these
            </Button>
          ))}
        {merged && (
          <span className="flex items-center gap-1.5">
            <CircleCheck className="text-success" /> {outcomeOf(merged)}
          </span>
        )}
      </div>
      <Button onClick={onCancel}>Cancel</Button>
      {props.actions}
      {(onRetry && fallbackAction) || (
        <Button
          variant="primary"
          className="max-sm:grow"
          disabled={!merged || !!props.obstacle}
          onClick={() => merged && onSave(merged)}
        >
          Save merged version
        </Button>
      )}
    </>
  );

  const description = (
    <>
      {children} {review && summaryOf(review, voice.changers)}
    </>
  );
  return (
    <Dialog wide interrupts title="Resolve conflict" description={description} footer={footer} onClose={onCancel}>
      <div ref={content} inert={saving}>
        {review?.overlaps.length === 0 && props.offer}
        {review && <OutdatedWording review={review} choices={choices} />}
        <ReviewView
          review={review}
          onRetry={onRetry}
          theirName={names.name}
          mineName={voice.name}
          bothName={voice.both}
          renderOverlap={renderOverlap}
        />
      </div>
    </Dialog>
  );
}
