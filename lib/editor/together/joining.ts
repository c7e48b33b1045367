import { outdatedWording, resolvedText } from "../conflicts/choices";
import type { SharedCopy } from "../session/shared-copy";
import { isBusy } from "../session/state";
import type { Sitting, Snapshot } from "./sitting";

/** Brings unsaved text into a live item, through the merge. */
export class Joining {
  /** The person has agreed, or typed the text believing that it was live. */
  isWanted = false;
  isUnderWay = false;
  private wasAsked = false;
  private wasAnswered = false;
  /** What the dialog shows. */
  private shown?: Snapshot;

  constructor(
    private readonly copy: SharedCopy,
    private readonly isTyping: () => boolean,
  ) {}

  want({ byHand = false } = {}) {
    this.isWanted = true;
    this.wasAsked = byHand;
    this.wasAnswered = false;
  }

  /** Leaves `isWanted` set if either text changed meanwhile, so that it is tried again. */
  async attempt(sitting: Sitting) {
    const { copy } = this;
    // A backup may have been restored to be rid of this very text.
    if (copy.getState().lostVersion && !this.wasAsked) {
      this.isWanted = false;
      return;
    }
    const [live, unchanged] = [sitting.snapshot(), copy.watchUnchanged()];
    this.isUnderWay = true;
    const review = await copy.review(copy.sidesWith(live.text));
    this.isUnderWay = false;
    const state = copy.getState();
    if (!this.isWanted || !unchanged() || isBusy(state) || sitting.client.status !== "together") return;

    const merged = review && outdatedWording(review, state.choices).length === 0 && resolvedText(review, {});
    this.isWanted = !!merged && live.join(merged) === "outdated";
    // A dialog that opened now would swallow keys, so the notice offers it instead.
    if (merged || (!this.wasAsked && this.isTyping())) return;
    this.shown = live;
    const theirs = { ...(state.newer ?? state.base), ...live.text, version: live.version };
    const mergedBefore = this.wasAnswered ? state.base.version : undefined;
    await copy.openConflict({ kind: "live", theirs, mergedBefore }, review);
  }

  /** The dialog's result becomes edits to the text that it showed, which are then merged with what was typed since. */
  accept() {
    const { conflict, choices } = this.copy.getState();
    const merged = conflict?.kind === "live" && conflict.review && resolvedText(conflict.review, choices);
    if (!merged || !this.shown) return;
    this.isWanted = this.wasAsked = this.wasAnswered = true;
    this.copy.leave({ base: this.shown.text, version: this.shown.version }, merged);
  }
}
