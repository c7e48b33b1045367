import { useMemo } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import type { Review } from "@/lib/editor/conflicts/review";
import { type PassageOptions, Passages } from "./passages";
import type { Merge } from "./use-merge";

type Props = { theirName: string; mineName?: string; bothName?: string } & Pick<Merge, "review" | "onRetry"> &
  Pick<PassageOptions, "renderOverlap">;

export function ReviewView({
  review,
  onRetry,
  theirName,
  mineName = "You",
  bothName = "Both of you",
  renderOverlap,
}: Props) {
  const names = useMemo(() => ({ mine: mineName, theirs: theirName, both: bothName }), [mineName, theirName, bothName]);
  if (!review) return onRetry ? <MergeFailed onRetry={onRetry} /> : <Loading />;
  return <ReviewText label="Merged text" review={review} names={names} renderOverlap={renderOverlap} />;
}

export function MergeFailed({ onRetry, className }: { onRetry: () => void; className?: string }) {
  return (
    <Notice tone="danger" className={className} actions={<Button onClick={() => onRetry()}>Try again</Button>}>
      The two versions could not be compared, so nothing was changed and no text is lost. If you are offline, try again
      once you are connected.
    </Notice>
  );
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
