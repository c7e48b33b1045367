import { keepBoth, mergedText, type Text } from "@/lib/merge";
import type { Field, Overlap, Review } from "./review";

export type Choice = { keep: "mine" | "theirs" | "both" } | { keep: "written"; text: string };

/** By the overlap's key. */
export type Choices = Record<string, Choice>;

export function chosenText(overlap: Overlap, choice: Choice): string {
  if (choice.keep === "written") return choice.text;
  return choice.keep === "both" ? keepBoth(overlap, overlap.field) : overlap[choice.keep];
}

export const undecided = (review: Review, choices: Choices) => review.overlaps.filter(({ key }) => !choices[key]);

/** Wording that was written by hand for overlaps that have changed since. */
export function lapsedWording(review: Review, choices: Choices): string[] {
  const keys = new Set(review.overlaps.map(({ key }) => key));
  return Object.entries(choices).flatMap(([key, choice]) =>
    choice.keep === "written" && !keys.has(key) ? [choice.text] : [],
  );
}

/** The merged title and body, once every overlap is decided. */
export function resolvedText(review: Review, choices: Choices): Text | undefined {
  if (undecided(review, choices).length > 0) return undefined;
  const resolve = (field: Field) => {
    const overlaps = review.overlaps.filter((overlap) => overlap.field === field);
    const texts = overlaps.map((overlap) => chosenText(overlap, choices[overlap.key] as Choice));
    return mergedText(review.merge[field], (_, index) => texts[index] as string);
  };
  return { title: resolve("title"), body: resolve("body") };
}
