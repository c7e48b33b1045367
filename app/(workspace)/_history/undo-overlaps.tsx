import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { plural } from "@/app/_ui/plural";
import type { Choices } from "@/lib/editor/choices";
import type { Overlap, Span } from "@/lib/editor/review";
import type { DiffPart } from "@/lib/merge";
import { proseStyle } from "../_conflict/marked-text";

const overlapsAtOnce = 20;
const contextLength = 60;

const keptText = (spans: Span[]) => spans.flatMap(({ kind, text }) => (kind === "removed" ? [] : text)).join("");

function contextOf({ before, after }: Overlap) {
  const [lead, trail] = [[...keptText(before)], [...keptText(after).trimEnd()]];
  return [
    (lead.length > contextLength ? "…" : "") + lead.slice(-contextLength).join(""),
    trail.slice(0, contextLength).join("") + (trail.length > contextLength ? "…" : ""),
  ];
}

interface Props {
  overlaps: Overlap[];
  version: number;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** The places where later edits built on the change being undone. Nothing is chosen in advance. */
export function UndoOverlaps({ overlaps, version, choices, onChange }: Props) {
  const [limit, setLimit] = useState(overlapsAtOnce);
  const labels = { mine: `Go back to before version ${version}`, theirs: "Keep it as it is now" };
  return (
    <div className="grid max-h-[45dvh] min-h-0 gap-4 overflow-y-auto border-b bg-panel px-4 py-3 sm:pl-7">
      {overlaps.slice(0, limit).map((overlap, index) => {
        const [lead, trail] = contextOf(overlap);
        return (
          <fieldset key={overlap.key} className="grid min-w-0 gap-2 sm:grid-cols-2">
            <legend className="mb-1.5 font-medium text-muted text-xs">
              Overlap {index + 1} of {overlaps.length}
              {overlap.field === "title" && ", in the title"}
            </legend>
            {(["mine", "theirs"] as const).map((keep) => (
              <label
                key={keep}
                className="min-w-0 cursor-pointer rounded-lg border border-edge bg-raised px-3.5 py-2.5 has-checked:border-accent"
              >
                <span className="mb-1 flex items-center gap-2 font-medium text-[13px]">
                  <input
                    type="radio"
                    name={`overlap-${index}`}
                    className="accent-accent"
                    checked={choices[overlap.key]?.keep === keep}
                    onChange={() => onChange({ ...choices, [overlap.key]: { keep } })}
                  />
                  {labels[keep]}
                </span>{" "}
                <span className={`block text-muted ${proseStyle}`}>
                  {lead}
                  {overlap[keep].trim() ? (
                    <Wording parts={overlap.marked[keep]} endsCard={!trail} />
                  ) : (
                    <em className="mx-0.5">(nothing here)</em>
                  )}
                  {trail}
                </span>
              </label>
            ))}
          </fieldset>
        );
      })}
      {overlaps.length > limit && (
        <Button onClick={() => setLimit(limit * 2)}>
          Show more ({plural(overlaps.length - limit, "overlap")} left)
        </Button>
      )}
    </div>
  );
}

/** One side's text, with the words that are its own picked out. */
function Wording({ parts, endsCard }: { parts: DiffPart[]; endsCard: boolean }) {
  return parts.map(({ kind, text }, index) => {
    const style = kind === "added" ? "rounded-xs bg-accent-soft font-semibold" : "";
    return (
      kind !== "removed" && (
        // biome-ignore lint/suspicious/noArrayIndexKey: a part is its place in the text
        <span key={index} className={`text-ink ${style}`}>
          {endsCard && index === parts.length - 1 ? text.trimEnd() : text}
        </span>
      )
    );
  });
}
