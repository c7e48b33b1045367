import type { Text as Doc } from "@codemirror/state";
import { ConflictError, type Item, NotFoundError } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { randomKey } from "@/lib/client/transport";
import type { Sides, Text } from "@/lib/merge";
import { type Choices, lapsedWording, resolvedText } from "../conflicts/choices";
import type { Review, Reviewer } from "../conflicts/review";
import { Lineage, type RestoreCheck } from "./backup-detector";
import { type Draft, DraftKeeper, type DraftSlot } from "./draft";
import { Outbox, type PendingSave, reasonOf, withTimeout } from "./outbox";
import { type Conflict, hasUnsavedWork, isBusy } from "./state";
import { TrackingCopy } from "./synced-copy";
import { docOf, isSameText, withPlainText } from "./working-copy";

export interface SessionTools {
  api: CollectionClient;
  slot: DraftSlot;
  review: Reviewer;
  wasRestoredSince: RestoreCheck;
  /** Whether the person is typing, anywhere on the page. */
  isTyping: () => boolean;
}

const lookMilliseconds = 5000;

/** One item being edited in one tab: its saves, its draft and its conflicts. */
export class EditorSession extends TrackingCopy {
  private readonly keeper: DraftKeeper;
  private saveAgain = false;
  /** The text has been edited since a save was last asked for. */
  private typedOn = false;
  /** The merge being saved. `undo` goes back to the text from before it, should it be refused too. */
  private merging?: { version: number; undo: () => void };

  private readonly outbox = new Outbox({
    send: (save, signal) => this.tools.api.save(this.state.base, save, { idempotencyKey: save.key, signal }),
    saved: (item) => this.saved(item),
    refused: (error, save) => this.refused(error, save),
    delayed: (saving) => this.update({ saving, conflict: undefined }),
    isSuperseded: async (save) => this.waitsBehind(save) && (await this.look())?.version === this.state.base.version,
    superseded: () => void this.send(),
  });

  constructor(
    readonly tools: SessionTools,
    base: Item,
    draft?: Draft,
  ) {
    super(base, new Lineage(tools.api, tools.wasRestoredSince));
    const report = (storageFailed: boolean) => this.update({ storageFailed });
    this.keeper = new DraftKeeper(tools.slot, () => this.draft(), report);
    if (draft) void this.resume(draft);
  }

  draft(): Draft | undefined {
    if (!hasUnsavedWork(this.state)) return undefined;
    const { base, title, choices, lostVersion, lostItem } = this.state;
    const text = { title, body: this.doc.toString(), choices, lostVersion, lostItem };
    const head = { base, pending: this.outbox.pending };
    return { head, text: { ...text, saveAgain: this.saveAgain, typedAt: Date.now() } };
  }

  /** Writes the draft at once, and tells whether that worked. */
  keepDraft(): Promise<boolean> {
    return this.keeper.now();
  }

  /** Carries on from a draft, in place of the present text. Not while a save is pending. */
  resume({ head: { base, pending }, text }: Draft): Promise<boolean> {
    const { title, body, choices, saveAgain, lostVersion, lostItem = this.state.lostItem } = text;
    const newer = this.state.newer ?? this.state.base;
    this.outbox.pending = pending;
    this.saveAgain = saveAgain;
    this.typedOn = !!pending && !saveAgain && !isSameText(withPlainText(pending), text);
    const saving = pending && "sending";
    const missing = this.state.missing || !!lostItem;
    const settled = { conflict: undefined, refusal: undefined, overtaken: false };
    this.update({ base, title, choices, newer, saving, missing, lostVersion, lostItem, ...settled }, docOf(body));
    this.follow();
    this.retry();
    return this.keepDraft();
  }

  edit({ title = this.state.title, doc = this.doc }: { title?: string; doc?: Doc }) {
    this.typedOn = true;
    // A refusal was about edits that have since been taken back.
    this.update(this.state.dirty ? { title } : { title, refusal: undefined, overtaken: false }, doc);
    const { conflict, saving } = this.state;
    // A key can slip in between a refusal and its dialog.
    if (conflict && !saving) void this.raise(conflict);
    this.follow();
    this.keeper.soon(doc.length);
  }

  save() {
    this.typedOn = false;
    if (this.outbox.pending) {
      this.saveAgain = true;
      this.keeper.soon(this.doc.length);
      this.retry();
    } else if (this.state.dirty && !this.state.conflict) void this.send();
  }

  /** Resends a delayed save now, as after reconnecting or signing in. */
  retry() {
    void this.outbox.send();
  }

  /** Throws the unsaved text away, and returns the draft that would bring it back. */
  discard(): Draft | undefined {
    if (this.outbox.pending) return undefined;
    const discarded = this.draft();
    const latest = this.state.newer ?? this.state.base;
    this.replace(latest, latest, { conflict: undefined });
    return discarded;
  }

  /** Merges the newer version into the unsaved text, without saving. Overlaps open the dialog. */
  async bringIn(): Promise<void> {
    const theirs = this.state.newer;
    if (!theirs || isBusy(this.state) || this.lineage.isInDoubt(this.state.base, theirs)) return;
    const unchanged = this.mark();
    const review = await this.review(this.sidesWith(theirs));
    if (isBusy(this.state)) return;
    // Wording from a dialog that was cancelled is shown once more before it goes.
    const merged = review && lapsedWording(review, this.state.choices).length === 0 && resolvedText(review, {});
    if (merged) return unchanged() ? this.replace(theirs, merged) : this.bringIn();
    if (this.state.newer) await this.raise({ kind: "edited", theirs: this.state.newer });
  }

  /** Asks the person what to do about `theirs`. */
  async raise(news: Omit<Conflict, "from" | "review" | "failed">) {
    const conflict: Conflict = { ...news, from: this.state.base.version, review: undefined, failed: false };
    this.update({ conflict, overtaken: false });
    if (conflict.kind === "trashed") return;
    const inDoubt = conflict.kind === "edited" && this.lineage.isInDoubt(this.state.base, conflict.theirs);
    if (inDoubt) await this.checkLineage(conflict.theirs);
    const sides = this.sidesWith(conflict.theirs);
    const review = await this.review(conflict.kind === "kept" ? { ...sides, mine: sides.base } : sides);
    if (this.state.conflict === conflict) this.update({ conflict: { ...conflict, review, failed: !review } });
  }

  /** Gives nothing if the merge's code did not load, or threw. */
  review(sides: Sides<Text>): Promise<Review | undefined> {
    return this.tools.review(sides).catch(() => undefined);
  }

  choose(choices: Choices) {
    this.update({ choices: { ...this.state.choices, ...choices } });
    this.keeper.soon(this.doc.length);
  }

  cancelConflict() {
    this.update({ conflict: undefined });
    this.follow();
  }

  saveMerged() {
    const { conflict, base, title, choices } = this.state;
    const merged = conflict?.kind === "edited" && conflict.review && resolvedText(conflict.review, choices);
    if (!merged || this.outbox.pending) return;
    if (isSameText(merged, withPlainText(conflict.theirs))) return void this.takeTheirs(conflict);
    const { doc } = this;
    this.typedOn = false;
    this.update({ base: conflict.theirs, title: merged.title, choices: {} }, docOf(merged.body));
    const unchanged = this.mark();
    // Wording written in the dialog exists only in the merged text, so that text must go into the next merge.
    const undoable = Object.values(choices).every((choice) => choice.keep !== "written");
    const undo = () => undoable && unchanged() && this.update({ base, title, choices }, doc);
    void this.send({ version: conflict.theirs.version, undo });
  }

  /** Ends a merge that leaves nothing to save. Like a save, it holds only while `theirs` is the current version. */
  private async takeTheirs(conflict: Conflict) {
    const [{ theirs }, { choices }] = [conflict, this.state];
    const current = await this.look();
    if (this.state.conflict !== conflict || this.state.choices !== choices) return;
    if (!current || current.version <= theirs.version) return this.replace(theirs, theirs, { conflict: undefined });
    this.observe(current);
    await this.raise({ kind: "edited", theirs: current, mergedBefore: theirs.version });
  }

  /** The item as it is now, if the server says so soon. */
  private look(): Promise<Item | undefined> {
    const reading = withTimeout(lookMilliseconds, (signal) => this.tools.api.get(this.state.base.id, { signal }));
    return reading.catch(() => undefined);
  }

  /** Whether other text was asked to be saved while `save` was on its way. */
  private waitsBehind(save: PendingSave): boolean {
    return this.saveAgain && !isSameText(save, this.storedText());
  }

  private async send(merging?: typeof this.merging) {
    this.outbox.pending = { key: randomKey(), ...this.storedText() };
    this.merging = merging;
    this.saveAgain = false;
    this.update({ saving: "sending", refusal: undefined, overtaken: false });
    // The key is stored first, so that a reload can ask what became of this save.
    await this.keepDraft();
    this.retry();
  }

  private saved(base: Item) {
    const missing = this.state.missing && this.state.heard > base.version;
    this.update({ base, missing, saving: undefined, conflict: undefined, choices: {}, lostVersion: undefined });
    if (this.saveAgain && this.state.dirty) return void this.send();
    this.saveAgain = false;
    this.follow();
    void this.keepDraft();
  }

  private refused(error: Error, save: PendingSave) {
    if (error instanceof ConflictError) this.overtaken(error);
    else if (this.state.dirty && this.waitsBehind(save)) return void this.send();
    else this.update({ saving: undefined, conflict: undefined, refusal: reasonOf(error) });
    if (error instanceof NotFoundError) void this.notFound();
    this.saveAgain = false;
    this.follow();
    void this.keepDraft();
  }

  private overtaken({ current: theirs, deleted }: ConflictError) {
    this.merging?.undo();
    this.hear({ version: theirs.version, deleted });
    if (!deleted) this.observe(theirs);
    // A dialog that opened now would take the focus mid-word, and swallow keys.
    const wouldInterrupt = !this.state.conflict && (this.typedOn || this.tools.isTyping());
    const kind = deleted ? "trashed" : "edited";
    if (!wouldInterrupt) void this.raise({ kind, theirs, mergedBefore: this.merging?.version });
    this.update({ saving: undefined, overtaken: wouldInterrupt });
  }
}
