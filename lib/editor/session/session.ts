import type { Text as Doc } from "@codemirror/state";
import { ConflictError, type Item, NotFoundError } from "@/lib/client";
import { randomKey } from "@/lib/client/transport";
import { docOf } from "@/lib/live/text/doc";
import type { TextChange } from "@/lib/live/text/text";
import type { Text } from "@/lib/merge";
import { type Choices, outdatedWording, resolvedText } from "../conflicts/choices";
import { Together, type TogetherDependencies } from "../together/together";
import { type Draft, type DraftSlot, DraftWriter } from "./draft";
import { Outbox, type PendingSave, refusalMessage, withTimeout } from "./outbox";
import { mergeQuietly } from "./quiet-merge";
import { SharedCopy } from "./shared-copy";
import { isBusy, type WriteConflict } from "./state";
import type { CopyTools } from "./synced-copy";
import { isSameText, withLineFeeds } from "./working-copy";

export interface SessionDependencies extends CopyTools, TogetherDependencies {
  slot: DraftSlot;
  mergesWithoutAsking: () => boolean;
}

const fetchMilliseconds = 5000;
/** A save that is overtaken more often than this opens the dialog after all. */
const mostQuietMerges = 10;

/** One item being edited in one tab: its saves, its draft and its conflicts. */
export class EditorSession extends SharedCopy {
  readonly together: Together;
  private readonly draftWriter: DraftWriter;
  private saveAgain = false;
  private quietMerges = 0;
  /** The text has been edited since a save was last asked for. */
  private editedSinceSave = false;
  /** The merge being saved. `undo` goes back to the text from before it, should it be refused too. */
  private merging?: { version: number; undo: () => void };

  private readonly outbox = new Outbox({
    send: (save, signal) => this.dependencies.api.save(this.state.base, save, { idempotencyKey: save.key, signal }),
    saved: (item) => this.saved(item),
    refused: (error, save) => this.refused(error, save),
    delayed: (saving) => this.update({ saving, conflict: undefined }),
    isSuperseded: async (save) =>
      this.waitsBehind(save) && (await this.fetchCurrent())?.version === this.state.base.version,
    superseded: () => void this.send(),
  });

  constructor(
    readonly dependencies: SessionDependencies,
    base: Item,
    draft?: Draft,
  ) {
    super(base, dependencies);
    this.together = new Together(this, dependencies);
    const report = (storageFailed: boolean) => this.update({ storageFailed });
    this.draftWriter = new DraftWriter(dependencies.slot, () => this.draft(), report);
    if (draft) void this.resume(draft);
  }

  draft(): Draft | undefined {
    const live = this.together.unconfirmed() ?? this.origin;
    if (!this.state.dirty && !this.state.saving && !live?.unconfirmed) return undefined;
    const { base, title, choices, lostVersion, lostItem } = this.state;
    const text = { title, body: this.doc.toString(), choices, lostVersion, lostItem, live };
    const head = { base, pending: this.outbox.pending };
    return { head, text: { ...text, saveAgain: this.saveAgain, typedAt: Date.now() } };
  }

  /** Writes the draft at once, and tells whether that worked. */
  storeDraft(): Promise<boolean> {
    return this.draftWriter.now();
  }

  storeDraftSoon() {
    this.draftWriter.soon(this.doc.length);
  }

  /** Carries on from a draft, in place of the present text. Not while a save is pending. */
  resume({ head: { base, pending }, text }: Draft): Promise<boolean> {
    const { title, body, choices, saveAgain, lostVersion, live, lostItem = this.state.lostItem } = text;
    this.together.startAfresh({ bringsEdits: !!live });
    this.origin = undefined;
    const newer = this.state.newer ?? this.state.base;
    this.outbox.pending = pending;
    this.saveAgain = saveAgain;
    this.editedSinceSave = !!pending && !saveAgain && !isSameText(withLineFeeds(pending), text);
    const saving = pending && "sending";
    const missing = this.state.missing || !!lostItem;
    const settled = { conflict: undefined, refusal: undefined, overtaken: false, joined: false, settling: !!live };
    this.update({ base, title, choices, newer, saving, missing, lostVersion, lostItem, ...settled }, docOf(body));
    if (live) this.leave(live);
    this.followNewer();
    this.retry();
    return this.storeDraft();
  }

  /** `change` leads to the new text. It spares a live editor the comparison. */
  edit({ title = this.state.title, doc = this.doc }: { title?: string; doc?: Doc }, change?: TextChange) {
    if (this.state.joined) return this.together.type({ title: docOf(title), body: doc }, change);
    this.editedSinceSave = true;
    // A refusal was about edits that have since been taken back.
    this.update(this.state.dirty ? { title } : { title, refusal: undefined, overtaken: false }, doc);
    const { conflict, saving } = this.state;
    // A key can slip in between a refusal and its dialog.
    if (conflict && !saving) void this.openConflict(conflict);
    this.followNewer();
    this.storeDraftSoon();
  }

  save() {
    if (this.state.joined) return void this.together.checkpoint().catch(() => {});
    this.editedSinceSave = false;
    if (this.state.saving) {
      this.saveAgain = true;
      this.storeDraftSoon();
      this.retry();
    } else if (this.state.dirty && !isBusy(this.state)) void this.send();
  }

  /** Resends a delayed save now, as after reconnecting or signing in. */
  retry() {
    void this.outbox.send();
    this.together.retry();
  }

  /** Throws the unsaved text away, and returns the draft that would bring it back. */
  discard(): Draft | undefined {
    if (this.state.saving || this.state.joined || this.origin) return undefined;
    const discarded = this.draft();
    const latest = this.state.newer ?? this.state.base;
    this.replace(latest, latest, { conflict: undefined });
    return discarded;
  }

  /** Hears of a save that this tab made beside the unsaved text, such as a tick. That is nobody else's change. */
  async noteOwnSave(item: Item) {
    this.noteItem(item);
    const { base, newer } = this.state;
    if (newer?.version === item.version && item.version === base.version + 1) await this.bringIn({ asks: false });
  }

  /** Merges the newer version into the unsaved text, without saving. Overlaps open the dialog, if it `asks`. */
  async bringIn({ asks = true } = {}): Promise<void> {
    const theirs = this.state.newer;
    if (!theirs || isBusy(this.state) || this.backups.needsCheck(this.state.base, theirs)) return;
    const unchanged = this.watchUnchanged();
    const review = await this.review(this.sidesWith(theirs));
    if (isBusy(this.state)) return;
    // Wording from a dialog that was cancelled is shown once more before it goes.
    const merged = review && outdatedWording(review, this.state.choices).length === 0 && resolvedText(review, {});
    if (merged) return unchanged() ? this.replace(theirs, merged) : this.bringIn({ asks });
    if (asks && this.state.newer) await this.openConflict({ kind: "edited", theirs: this.state.newer });
  }

  choose(choices: Choices) {
    this.update({ choices: { ...this.state.choices, ...choices } });
    this.storeDraftSoon();
  }

  dismissArrived() {
    this.update({ arrived: undefined });
  }

  saveMerged() {
    const { conflict, base, title, choices } = this.state;
    const merged = conflict?.kind === "edited" && conflict.review && resolvedText(conflict.review, choices);
    if (!merged || this.outbox.pending) return;
    if (isSameText(merged, withLineFeeds(conflict.theirs))) return void this.takeTheirs(conflict);
    const { doc } = this;
    this.editedSinceSave = false;
    this.update({ base: conflict.theirs, title: merged.title, choices: {} }, docOf(merged.body));
    const unchanged = this.watchUnchanged();
    // Wording written in the dialog exists only in the merged text, so that text must go into the next merge.
    const undoable = Object.values(choices).every((choice) => choice.keep !== "written");
    const undo = () => undoable && unchanged() && this.update({ base, title, choices }, doc);
    void this.send({ version: conflict.theirs.version, undo });
  }

  /** Ends a merge that leaves nothing to save. Like a save, it holds only while `theirs` is the current version. */
  private async takeTheirs(conflict: WriteConflict) {
    const [{ theirs }, { choices }] = [conflict, this.state];
    const current = await this.fetchCurrent();
    if (this.state.conflict !== conflict || this.state.choices !== choices) return;
    const latest = current && current.version > theirs.version ? current : theirs;
    if (isSameText(latest, theirs)) return this.replace(latest, latest, { conflict: undefined });
    this.noteItem(latest);
    await this.openConflict({ kind: "edited", theirs: latest, mergedBefore: theirs.version });
  }

  /** The item as it is now, if the server says so soon. */
  private fetchCurrent(): Promise<Item | undefined> {
    const reading = withTimeout(fetchMilliseconds, (signal) =>
      this.dependencies.api.get(this.state.base.id, { signal }),
    );
    return reading.catch(() => undefined);
  }

  /** Whether other text was asked to be saved while `save` was on its way. */
  private waitsBehind(save: PendingSave): boolean {
    return this.saveAgain && !isSameText(save, this.storedText());
  }

  private send(merging?: typeof this.merging) {
    this.merging = merging;
    this.saveAgain = false;
    this.quietMerges = 0;
    this.dismissArrived();
    return this.sendFrom(this.state.base, this.storedText());
  }

  private async sendFrom(base: Item, { title, body }: Text) {
    this.outbox.pending = { key: randomKey(), title, body };
    this.update({ base, saving: "sending", refusal: undefined, overtaken: false });
    // The key is stored first, so that a reload can ask what became of this save.
    await this.storeDraft();
    this.retry();
  }

  private saved(base: Item) {
    const missing = this.state.missing && this.state.feedVersion > base.version;
    this.update({ base, missing, saving: undefined, conflict: undefined, choices: {}, lostVersion: undefined });
    if (this.saveAgain && this.state.dirty) return void this.send();
    this.saveAgain = false;
    this.followNewer();
    void this.storeDraft();
  }

  private refused(error: Error, save: PendingSave) {
    if (error instanceof ConflictError && !error.deleted && this.changesNoText(error.current)) {
      return void this.sendFrom(error.current, save);
    }
    const mayMerge = !this.state.conflict && this.dependencies.mergesWithoutAsking();
    if (error instanceof ConflictError && !error.deleted && mayMerge) void this.mergeAndResend(error, save);
    else this.giveUp(error, save);
  }

  private async mergeAndResend(error: ConflictError, save: PendingSave) {
    const [theirs, from] = [error.current, this.state.arrived?.from ?? this.state.base];
    const mayTry = ++this.quietMerges <= mostQuietMerges && !this.backups.needsCheck(this.state.base, theirs);
    const merged = mayTry && (await mergeQuietly(this, save, theirs));
    if (!merged) return this.giveUp(error, save);
    if (!merged.isCurrent()) return void this.mergeAndResend(error, save);
    this.update({ base: theirs, title: merged.shown.title, arrived: { from, to: theirs } }, docOf(merged.shown.body));
    if (isSameText(merged.toSave, theirs)) this.saved(theirs);
    else void this.sendFrom(theirs, merged.toSave);
  }

  private giveUp(error: Error, save: PendingSave) {
    if (error instanceof ConflictError) this.overtaken(error);
    else if (this.state.dirty && this.waitsBehind(save)) return void this.send();
    else this.update({ saving: undefined, conflict: undefined, refusal: refusalMessage(error) });
    if (error instanceof NotFoundError) void this.notFound();
    this.saveAgain = false;
    this.followNewer();
    void this.storeDraft();
  }

  private overtaken({ current: theirs, deleted }: ConflictError) {
    this.merging?.undo();
    this.noteChange({ version: theirs.version, deleted });
    if (!deleted) this.noteItem(theirs);
    // A dialog that opened now would take the focus mid-word, and swallow keys.
    const wouldInterrupt = !this.state.conflict && (this.editedSinceSave || this.dependencies.isTyping());
    const kind = deleted ? "trashed" : "edited";
    if (!wouldInterrupt) void this.openConflict({ kind, theirs, mergedBefore: this.merging?.version });
    this.update({ saving: undefined, overtaken: wouldInterrupt });
  }
}
