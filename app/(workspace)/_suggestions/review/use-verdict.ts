import { useCallback, useEffect, useMemo, useState } from "react";
import { type Choices, undecided } from "@/lib/editor/conflicts/choices";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { changesFrom, isLeftOut, type SuggestedChange, withChoice } from "@/lib/editor/suggestions/changes";
import { suggestedText } from "@/lib/editor/suggestions/suggested-text";
import type { VerdictDraft } from "@/lib/editor/suggestions/verdict-draft";
import type { Comparison } from "./use-comparison";

/** What the reviewer has chosen and written so far, and the changes that this leaves. */
export function useVerdict(draft: VerdictDraft, { current, review }: Comparison) {
  const [found] = useState(() => draft.read());
  const [verdict, setVerdict] = useState(found);
  useEffect(() => {
    if (verdict !== found) draft.write(verdict);
  }, [draft, verdict, found]);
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
