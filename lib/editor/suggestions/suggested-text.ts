import type { Text } from "@/lib/merge";
import { type Choices, resolvedText } from "../conflicts/choices";
import type { Review } from "../conflicts/review";

/** A merge whose `mine` is a suggestion, with the suggestion's words wherever an overlap is not decided. */
export function suggestedText(review: Review, choices: Choices = {}): Text {
  const suggested = Object.fromEntries(review.overlaps.map(({ key }) => [key, { keep: "mine" as const }]));
  return resolvedText(review, { ...suggested, ...choices }) as Text;
}
