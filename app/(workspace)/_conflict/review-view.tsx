import { useMemo } from "react";
import { Loading } from "@/app/_ui/on-demand";
import type { Review } from "@/lib/editor/review";
import { type PassageOptions, Passages } from "./passages";

type Props = { review?: Review; theirName: string } & Pick<PassageOptions, "renderOverlap">;

export function ReviewView({ review, theirName, renderOverlap }: Props) {
  const names = useMemo(() => ({ mine: "You", theirs: theirName, both: "Both of you" }), [theirName]);
  if (!review) return <Loading />;
  return <ReviewText label="Merged text" review={review} names={names} renderOverlap={renderOverlap} />;
}

export function ReviewText({ label, review, ...options }: { label: string; review: Review } & PassageOptions) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll and hold no control, so the keyboard must reach it
    <section aria-label={label} tabIndex={0} className="rounded-md outline-offset-4">
      <div className="[&>div>p]:font-semibold [&>div>p]:text-lg [&>p]:font-semibold [&>p]:text-ink [&>p]:text-lg">
        <Passages passages={review.title} {...options} />
      </div>
      <Passages passages={review.body} {...options} />
    </section>
  );
}
