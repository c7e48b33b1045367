import { useCallback, useMemo, useState } from "react";
import { useLoaded } from "@/app/_ui/use-loaded";
import { reviewInBackground } from "@/lib/editor/browser/review-in-background";
import type { Choices } from "@/lib/editor/conflicts/choices";
import type { Review } from "@/lib/editor/conflicts/review";
import type { Sides, Text } from "@/lib/merge";

/** A merge and the choices made in it so far. */
export interface Merge {
  /** Missing while the merge is worked out. */
  review?: Review;
  /** Only after the merge has failed. */
  onRetry?: () => void;
  choices: Choices;
  /** Adds to the choices. */
  onChoose: (choices: Choices) => void;
}

/** Merges `sides` apart from any editor. Keep `sides` stable: new ones merge again, with the choices that still apply. */
export function useMerge(sides: Sides<Text> | undefined, firstChoices: Choices = {}): Merge {
  const { value: review, error, retry } = useLoaded(useMemo(() => sides && (() => reviewInBackground(sides)), [sides]));
  const [choices, setChoices] = useState(firstChoices);
  const onChoose = useCallback((chosen: Choices) => setChoices((choices) => ({ ...choices, ...chosen })), []);
  return { review, onRetry: error ? retry : undefined, choices, onChoose };
}
