import { plainTextOf } from "@/lib/live/text/text";
import { outdatedWording, resolvedText } from "../conflicts/choices";
import type { SharedCopy } from "../session/shared-copy";
import { isBusy } from "../session/state";
import type { Sitting } from "./sitting";

/** Someone who types on in the very place would otherwise keep the dialog coming back. */
const mostQuestions = 2;

/** Brings unsaved text into a live item, through the merge. */
export class Joining {
  /** The person has agreed, or typed the text believing that it was live. */
  isWanted = false;
  isUnderWay = false;
  private answers = 0;
  private wasAsked = false;

  constructor(
    private readonly copy: SharedCopy,
    private readonly isTyping: () => boolean,
  ) {}

  want({ byHand = false } = {}) {
    this.isWanted = true;
    this.wasAsked = byHand;
    this.answers = 0;
  }

  /** Leaves `isWanted` as it is if the text changed meanwhile, so that it is tried again. */
  async attempt(sitting: Sitting) {
    const { copy } = this;
    const live = sitting.snapshot();
    const [theirs, unchanged] = [plainTextOf(live.text), copy.watchUnchanged()];
    this.isUnderWay = true;
    const review = await copy.review(copy.sidesWith(theirs));
    this.isUnderWay = false;
    const state = copy.getState();
    if (!this.isWanted || !unchanged() || isBusy(state) || sitting.client.status !== "together") return;
    this.isWanted = false;

    const settled = this.answers >= mostQuestions ? (review?.overlaps ?? []) : [];
    const choices = Object.fromEntries(settled.map(({ key }) => [key, { keep: "both" } as const]));
    const merged = review && outdatedWording(review, state.choices).length === 0 && resolvedText(review, choices);
    if (merged) return void live.join(merged);
    // A dialog that opened now would swallow keys, so the notice offers it instead.
    if (!this.wasAsked && this.isTyping()) return;
    const mergedBefore = this.answers > 0 ? state.base.version : undefined;
    const item = { ...(state.newer ?? state.base), ...theirs, version: live.version };
    await copy.openConflict({ kind: "live", theirs: item, mergedBefore }, review);
  }

  /** The dialog's result becomes edits to the text that it showed, which are then merged with what was typed since. */
  accept() {
    const { conflict, choices } = this.copy.getState();
    const merged = conflict?.kind === "live" && conflict.review && resolvedText(conflict.review, choices);
    if (!merged) return;
    const { title, body, version } = conflict.theirs;
    this.isWanted = this.wasAsked = true;
    this.answers++;
    this.copy.leave({ base: { title, body }, version }, merged);
  }
}
