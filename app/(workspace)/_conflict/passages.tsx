import { ChevronsUpDown } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { plural } from "@/app/_ui/plural";
import type { Author, Overlap, Passage } from "@/lib/editor/conflicts/review";
import { AuthorLabel, MarkedText, proseStyle } from "./marked-text";

/** More than this at once would delay the dialog. */
const passagesAtOnce = 80;

export interface PassageOptions {
  /** Without them, changes are marked but not attributed. */
  names?: Record<Author, string>;
  renderOverlap?: (overlap: Overlap) => ReactNode;
}

/** The merged text from top to bottom: unchanged stretches folded, combined changes marked, overlaps as cards. */
export function Passages({ passages, names, renderOverlap }: { passages: Passage[] } & PassageOptions) {
  const [limit, setLimit] = useState(passagesAtOnce);
  let overlaps = 0;
  // Overlaps need an answer, so they are counted apart and come into view first.
  const shown = passages.map((passage, index) => (passage.kind === "overlap" ? overlaps++ < limit / 2 : index < limit));
  const hidden = passages.filter((passage, index) => !shown[index] && passage.kind !== "unchanged").length;
  return (
    <>
      {passages.map((passage, index) => {
        const key = `${index}${passage.kind}`;
        if (!shown[index]) return null;
        if (passage.kind === "overlap") return <div key={passage.key}>{renderOverlap?.(passage)}</div>;
        if (passage.kind === "combined") return <Combined key={key} passage={passage} names={names} />;
        return <Unchanged key={key} text={passage.text} first={index === 0} last={index === passages.length - 1} />;
      })}
      {hidden > 0 && (
        <Button className="mt-3 w-full" data-more onClick={() => setLimit(limit * 2)}>
          Show more ({plural(hidden, "change")} left)
        </Button>
      )}
    </>
  );
}

const Combined = memo(function Combined(props: {
  passage: Passage & { kind: "combined" };
  names: PassageOptions["names"];
}) {
  const { passage, names } = props;
  return (
    <div className="flex gap-x-4 px-3.5 py-1.5 max-sm:flex-col-reverse">
      <p dir="auto" className={`min-w-0 flex-1 ${proseStyle}`}>
        <MarkedText spans={passage.spans} />
      </p>
      <div className="flex shrink-0 gap-x-3 gap-y-1 py-0.75 sm:w-28 sm:flex-col sm:items-end *:max-w-full">
        {names &&
          passage.authors.map((author) => (
            <AuthorLabel key={author} by={author}>
              {names[author]}
            </AuthorLabel>
          ))}
      </div>
    </div>
  );
});

export const Unchanged = memo(function Unchanged({
  text,
  first,
  last,
}: {
  text: string;
  first: boolean;
  last: boolean;
}) {
  const [unfolded, setUnfolded] = useState(false);
  const whole = text.replace(/^\n+/, "").trimEnd();
  if (!whole) return null;
  const lines = whole.split("\n");
  const style = `px-3.5 py-1.5 text-muted ${proseStyle}`;
  if (unfolded || (lines.length <= 4 && whole.length < 400))
    return (
      <p dir="auto" className={`${style} sm:mr-32`}>
        {whole}
      </p>
    );

  const edge = (line = "") => (
    <p dir="auto" className="truncate px-3.5 py-1.5 text-muted leading-relaxed sm:mr-32">
      {line.slice(0, 300)}
    </p>
  );
  return (
    <>
      {!first && lines.length > 1 && edge(lines[0])}
      <button
        type="button"
        className="flex h-7 w-full cursor-pointer items-center gap-1.5 rounded-md px-3.5 text-muted text-xs after:ml-1.5 after:flex-1 after:border-line after:border-t after:border-dashed hover:bg-hover"
        onClick={() => setUnfolded(true)}
      >
        <ChevronsUpDown className="size-3.5" /> Show {plural(lines.length, "unchanged line")}
      </button>
      {!last && edge(lines.at(-1))}
    </>
  );
});
