import { keepBoth, mergedText, type Text } from "@/lib/merge";
import type { FieldName, Overlap, Review } from "./review";
import { type Wording, wordingFrom, writtenText } from "./wording";

export const offers = ["mine", "theirs", "both"] as const;
type Offer = (typeof offers)[number];

export interface Choice {
  keep: Offer | "written";
  /** It stays while another choice is looked at. */
  wording?: Wording;
  /** The wording with whatever white space was around it, as drafts of version 0.1 hold it. */
  text?: string;
}

/** By the overlap's key. */
export type Choices = Record<string, Choice>;

const offeredText = ({ conflict, field }: Overlap, offer: Offer) =>
  offer === "both" ? keepBoth(conflict, field) : conflict[offer];

/** What Edit by hand shows: the wording so far, or else the text that is chosen. */
export function wordingOf(overlap: Overlap, choice?: Choice): Wording {
  if (choice?.wording) return choice.wording;
  const chosen = choice && choice.keep !== "written" ? offeredText(overlap, choice.keep) : "";
  const offered = wordingFrom(overlap, chosen.trim() ? chosen : offeredText(overlap, "both"));
  return choice?.text === undefined ? offered : { ...offered, text: wordingFrom(overlap, choice.text).text };
}

export const chosenText = (overlap: Overlap, choice: Choice): string =>
  choice.keep === "written" ? writtenText(overlap, wordingOf(overlap, choice)) : offeredText(overlap, choice.keep);

/** Keep both cannot hold a deletion or a second place for one thing, and then gives only the other side's text. */
export function keepsSide(overlap: Overlap, { keep }: Choice, side: "mine" | "theirs"): boolean {
  if (keep !== "both") return keep === side;
  return offeredText(overlap, "both") !== overlap.conflict[side === "mine" ? "theirs" : "mine"];
}

/** Turns from `choice` to `keep`. Wording that is only an offered text is dropped, so that the next starts afresh. */
export function switchedTo(keep: Choice["keep"], overlap: Overlap, choice?: Choice): Choice {
  const wording = wordingOf(overlap, choice);
  const isOffered = (offer: Offer) => offeredText(overlap, offer).trim() === wording.text.trim();
  return keep !== "written" && offers.some(isOffered) ? { keep } : { keep, wording };
}

/** The choice once Edit by hand holds `typed`. */
export function rewritten(typed: string, overlap: Overlap, choice?: Choice): Choice {
  const text = overlap.field === "title" ? typed.replaceAll("\n", " ") : typed;
  return { keep: "written", wording: { ...wordingOf(overlap, choice), text } };
}

export const undecided = (review: Review, choices: Choices) => review.overlaps.filter(({ key }) => !choices[key]);

/** Wording that was written by hand for overlaps that have changed since. */
export function outdatedWording(review: Review, choices: Choices): string[] {
  const keys = new Set(review.overlaps.map(({ key }) => key));
  return Object.entries(choices).flatMap(
    ([key, { wording, text }]) => (!keys.has(key) && (wording?.text ?? text)) || [],
  );
}

/** The merged title and body, once every overlap is decided. */
export function resolvedText(review: Review, choices: Choices): Text | undefined {
  if (undecided(review, choices).length > 0) return undefined;
  const resolve = (field: FieldName) => {
    const overlaps = review.overlaps.filter((overlap) => overlap.field === field);
    const texts = overlaps.map((overlap) => chosenText(overlap, choices[overlap.key] as Choice));
    return mergedText(review.merge[field], (_, index) => texts[index] as string);
  };
  return { title: resolve("title"), body: resolve("body") };
}
