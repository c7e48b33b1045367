import { type ReactNode, useMemo } from "react";
import { Loading } from "@/app/_ui/on-demand";
import type { Overlap } from "@/lib/editor/review";
import type { Conflict } from "@/lib/editor/state";
import { Passages } from "./passages";

interface Props {
  conflict: Conflict;
  renderOverlap?: (overlap: Overlap) => ReactNode;
}

export function ReviewView({ conflict: { review, theirs }, renderOverlap = () => null }: Props) {
  const names = useMemo(
    () => ({ mine: "You", theirs: theirs.updated_by ?? `Version ${theirs.version}`, both: "Both of you" }),
    [theirs],
  );
  if (!review) return <Loading />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll and hold no control, so the keyboard must reach it
    <section aria-label="Merged text" tabIndex={0} className="rounded-md outline-offset-4">
      <div className="[&>div>p]:font-semibold [&>div>p]:text-lg [&>p]:font-semibold [&>p]:text-ink [&>p]:text-lg">
        <Passages passages={review.title} names={names} renderOverlap={renderOverlap} />
      </div>
      <Passages passages={review.body} names={names} renderOverlap={renderOverlap} />
    </section>
  );
}
