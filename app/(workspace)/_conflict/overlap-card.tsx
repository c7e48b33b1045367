import { Check, CircleCheck, CircleDashed, Pencil } from "lucide-react";
import { memo, type Ref, useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { inputStyle } from "@/app/_ui/field";
import { Notice } from "@/app/_ui/notice";
import { useFieldUndo } from "@/app/_ui/use-field-undo";
import {
  type Choice,
  type Choices,
  chosenText,
  keepsSide,
  offers,
  outdatedWording,
  rewritten,
  switchedTo,
  wordingOf,
} from "@/lib/editor/conflicts/choices";
import type { Overlap, Review, Span } from "@/lib/editor/conflicts/review";
import { explain } from "@/lib/merge";
import { Added, AuthorLabel, MarkedText, proseStyle } from "./marked-text";

const contextLength = 70;

const keptText = (spans: Span[]) => spans.map(({ kind, text }) => (kind === "removed" ? "" : text)).join("");

function leadIn(spans: Span[]) {
  const text = keptText(spans);
  return text.length > contextLength ? `…${text.slice(-contextLength).replace(/^\S*\s|^[\udc00-\udfff]/, "")}` : text;
}

function leadOut(spans: Span[]) {
  const text = keptText(spans).trimEnd();
  return text.length > contextLength ? `${text.slice(0, contextLength).replace(/\s\S*$|[\ud800-\udbff]$/, "")}…` : text;
}

/** The line ends that close a passage would only draw as empty lines. */
function withoutClosingBreaks(spans: Span[]): Span[] {
  const last = spans.at(-1);
  if (!last || (last.kind !== "same" && !last.text.trim())) return spans;
  return [...spans.slice(0, -1), { ...last, text: last.text.replace(/(?<!\n)\n+$/, "") }];
}

interface Props {
  overlap: Overlap;
  /** All of the merge's overlaps. */
  among: Overlap[];
  /** What to call each side's edit. */
  mineLabel: string;
  theirLabel: string;
  /** What follows "Keep" for each side. */
  mineOffer?: string;
  theirOffer?: string;
  choice?: Choice;
  onChoose: (choices: Choices) => void;
}

export const OverlapCard = memo(function OverlapCard(props: Props) {
  const { overlap, among, choice, onChoose } = props;
  const choose = (choice: Choice) => onChoose({ [overlap.key]: choice });
  const wording = useRef<HTMLTextAreaElement>(null);
  // Counted, so that asking again leads back to the field too.
  const [timesAsked, setTimesAsked] = useState(0);
  useEffect(() => {
    if (timesAsked > 0) wording.current?.focus();
  }, [timesAsked]);
  const write = () => {
    setTimesAsked(timesAsked + 1);
    choose(switchedTo("written", overlap, choice));
  };
  const labels = { mine: props.mineLabel, theirs: props.theirLabel };
  const offerNames = { mine: props.mineOffer, theirs: props.theirOffer, both: undefined };
  const explanation = explain(overlap.conflict);
  // It names the card, so it must not contain "title": scripts find that field by label.
  const place = among.length === 1 ? "Overlap" : `Overlap ${among.indexOf(overlap) + 1} of ${among.length}`;
  return (
    <fieldset
      aria-label={place}
      data-undecided={choice ? undefined : ""}
      className="my-3 min-w-0 scroll-my-12 overflow-hidden rounded-lg border border-edge"
    >
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 border-b bg-panel px-3.5 py-2">
        <h3 className="flex flex-1 items-center gap-2 whitespace-nowrap font-medium text-[13px]">
          {choice ? <CircleCheck className="text-success" /> : <CircleDashed className="text-muted" />}
          {overlap.field === "title" ? `${place}, in the title` : place}
        </h3>
        <div className="grid grid-cols-2 gap-1.5 max-sm:w-full sm:flex">
          {offers.map((keep) => (
            <Button
              key={keep}
              aria-pressed={choice?.keep === keep}
              onClick={() => choose(switchedTo(keep, overlap, choice))}
            >
              Keep {offerNames[keep] ?? keep}
            </Button>
          ))}
          <Button aria-pressed={choice?.keep === "written"} onClick={write}>
            <Pencil className="size-3.5" /> Edit by hand
          </Button>
        </div>
        <p className="basis-full text-muted text-xs">{explanation.summary}</p>
      </div>
      <div className="grid max-sm:divide-y sm:grid-cols-2 sm:divide-x">
        {(["mine", "theirs"] as const).map((side) => (
          <div key={side} className="min-w-0 px-3.5 py-3">
            <div className="mb-1.5 flex min-h-4 items-center justify-between gap-2">
              <AuthorLabel by={side}>{[labels[side], explanation[side]].filter(Boolean).join(": ")}</AuthorLabel>
              {choice && keepsSide(overlap, choice, side) && (
                <span className="flex items-center gap-1 text-muted text-xs">
                  <Check className="size-3.5" /> Kept
                </span>
              )}
            </div>
            <p dir="auto" className={proseStyle}>
              {leadIn(overlap.before)}
              <MarkedText spans={withoutClosingBreaks(overlap.marked[side])} by={side} />
              {leadOut(overlap.after)}
            </p>
          </div>
        ))}
      </div>
      <div className="border-t px-3.5 py-3">
        <p className="mb-1.5 font-medium text-muted text-xs">Result</p>
        {choice?.keep === "written" && <Wording overlap={overlap} choice={choice} ref={wording} onWrite={choose} />}
        <Result overlap={overlap} choice={choice} />
      </div>
    </fieldset>
  );
});

function Result({ overlap, choice }: { overlap: Overlap; choice?: Choice }) {
  const hasContext = overlap.before.length + overlap.after.length > 0;
  if (choice?.keep === "written" && !hasContext) return null;
  const text = choice && chosenText(overlap, choice);
  const by = choice?.keep === "mine" || choice?.keep === "theirs" ? choice.keep : "both";
  return (
    <p dir="auto" className={proseStyle}>
      <MarkedText spans={overlap.before} />
      {text?.trim() ? (
        <Added by={by}>{overlap.after.length > 0 ? text : text.trimEnd()}</Added>
      ) : (
        <span className="mx-0.5 whitespace-nowrap rounded border border-edge border-dashed px-1.5 py-0.5 text-muted text-xs">
          {choice ? "left out" : "your choice goes here"}
        </span>
      )}
      {!text?.trim() && overlap.after.length > 0 && text}
      <MarkedText spans={withoutClosingBreaks(overlap.after)} />
    </p>
  );
}

interface WordingProps {
  overlap: Overlap;
  choice: Choice;
  ref: Ref<HTMLTextAreaElement>;
  onWrite: (choice: Choice) => void;
}

function Wording({ overlap, choice, ref, onWrite }: WordingProps) {
  const { text } = wordingOf(overlap, choice);
  const undoable = useFieldUndo(text, (typed) => onWrite(rewritten(typed, overlap, choice)));
  return (
    <textarea
      aria-label="Your wording"
      dir="auto"
      ref={ref}
      rows={Math.min(12, text.split("\n").length + 1)}
      value={text}
      className={`${inputStyle} field-sizing-content not-last:mb-2 max-h-72 min-h-16 leading-relaxed`}
      onChange={(event) => undoable.change(event, event.target.value)}
      onKeyDown={undoable.onKeyDown}
    />
  );
}

export function OutdatedWording({ review, choices }: { review: Review; choices: Choices }) {
  return [...new Set(outdatedWording(review, choices))].map((text) => (
    <Notice key={text} tone="warning" className="my-3 first:mt-0">
      You wrote this for a passage that has changed again. Copy what you still need.
      <p dir="auto" className={`mt-1 text-muted ${proseStyle}`}>
        {text}
      </p>
    </Notice>
  ));
}
