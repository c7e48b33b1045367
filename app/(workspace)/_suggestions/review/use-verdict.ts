import { useCallback, useEffect, useMemo, useState } from "react";
import { type Choices, undecided } from "@/lib/editor/conflicts/choices";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import {
  changesFrom,
  isLeftOut,
  type LeftOut,
  type SuggestedChange,
  withChoice,
} from "@/lib/editor/suggestions/changes";
import { suggestedText } from "@/lib/editor/suggestions/suggested-text";
import type { Comparison } from "./use-comparison";

interface Verdict {
  leftOut: LeftOut;
  /** For the overlaps. */
  choices: Choices;
  message: string;
}

/** Those of reviews that were closed undecided, so that Escape loses no wording. */
const unfinished = new Map<string, Verdict>();

/** What the reviewer has chosen and written so far, and the changes that this leaves. */
export function useVerdict(name: string, { current, review }: Comparison) {
  const [verdict, setVerdict] = useState<Verdict>(
    () => unfinished.get(name) ?? { leftOut: new Set(), choices: {}, message: "" },
  );
  useEffect(() => void unfinished.set(name, verdict), [name, verdict]);
  const { leftOut, choices } = verdict;
  const changes = useMemo(
    () => changesFrom(withLineFeeds(current), suggestedText(review, choices)),
    [current, review, choices],
  );
  const taken = changes.all.filter((change) => !isLeftOut(change, leftOut)).length;
  const isOverruled = review.overlaps.some(({ key }) => ["theirs", "written"].includes(choices[key]?.keep ?? ""));
  return {
    ...verdict,
    changes,
    taken,
    openOverlaps: undecided(review, choices).length,
    partly: taken < changes.all.length || isOverruled,
    take: (chosen: SuggestedChange[], isTaken: boolean) =>
      setVerdict({ ...verdict, leftOut: withChoice(leftOut, chosen, isTaken) }),
    choose: useCallback(
      (chosen: Choices) => setVerdict((verdict) => ({ ...verdict, choices: { ...verdict.choices, ...chosen } })),
      [],
    ),
    write: (message: string) => setVerdict({ ...verdict, message }),
  };
}
