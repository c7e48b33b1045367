import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { plural } from "@/app/_ui/plural";
import { outdatedWording } from "@/lib/editor/conflicts/choices";
import { allOf } from "@/lib/history/authors";
import { OutdatedWording, OverlapCard } from "../_conflict/overlap-card";
import type { Merge } from "../_conflict/use-merge";
import { type UnseenVersions, useAuthors } from "../_data/use-authors";

const overlapsAtOnce = 20;

interface Props extends Merge {
  /** The first version of the change. */
  undone: number;
  later: UnseenVersions;
}

/** The places where the `later` versions built on the change being undone. */
export function UndoOverlaps({ review, choices, onChoose, undone, later }: Props) {
  const [limit, setLimit] = useState(overlapsAtOnce);
  const authors = useAuthors(later);
  if (!review || review.overlaps.length + outdatedWording(review, choices).length === 0) return null;
  const { overlaps } = review;
  return (
    <div className="max-h-[55dvh] min-h-0 overflow-y-auto border-b px-4 sm:px-7">
      <div className="mx-auto max-w-4xl pt-px">
        <OutdatedWording review={review} choices={choices} />
        {overlaps.slice(0, limit).map((overlap) => (
          <OverlapCard
            key={overlap.key}
            overlap={overlap}
            among={overlaps}
            mineLabel={`Your undo, to before version ${undone}`}
            theirLabel={authors.length > 0 ? `Their later edits (${allOf(authors)})` : "Their later edits"}
            choice={choices[overlap.key]}
            onChoose={onChoose}
          />
        ))}
        {overlaps.length > limit && (
          <Button className="mb-3 w-full" onClick={() => setLimit(limit * 2)}>
            Show more ({plural(overlaps.length - limit, "overlap")} left)
          </Button>
        )}
      </div>
    </div>
  );
}
