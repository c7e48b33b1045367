import type { Text as Doc } from "@codemirror/state";
import { type ApiError, type Change, ConflictError, type Item, NotFoundError } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { randomKey } from "@/lib/client/transport";
import type { Text } from "@/lib/merge";
import { type Choices, resolvedText } from "./choices";
import { type Draft, DraftKeeper, type DraftSlot } from "./draft";
import { Lineage } from "./lineage";
import { Outbox } from "./outbox";
import type { Reviewer } from "./review";
import { type Conflict, type EditorState, hasUnsavedWork, isBusy } from "./state";
import { docOf, WorkingCopy } from "./working-copy";

export interface SessionTools {
  api: CollectionClient;
  slot: DraftSlot;
  review: Reviewer;
}

/** One item being edited in one tab: its saves, its draft, its conflicts and the news of other people's saves. */
export class EditorSession extends WorkingCopy {
  private readonly keeper: DraftKeeper;
  private readonly lineage: Lineage;
  private saveAgain = false;
  /** Goes back to the text from before a merge, should the merge be refused too. */
  private undoMerge?: () => void;

  private readonly outbox = new Outbox({
    send: (save, signal) => this.tools.api.save(this.state.base, save, { idempotencyKey: save.key, signal }),
    saved: (item) => this.saved(item),
    refused: (error) => this.refused(error),
    delayed: (saving) => this.update({ saving, conflict: undefined }),
  });

  constructor(
    readonly tools: SessionTools,
    base: Item,
    draft?: Draft,
  ) {
    super(base);
    const report = (storageFailed: boolean) => this.update({ storageFailed });
    this.keeper = new DraftKeeper(tools.slot, () => this.draft(), report);
    this.lineage = new Lineage(tools.api);
    if (draft) void this.resume(draft);
  }

  draft(): Draft | undefined {
    if (!hasUnsavedWork(this.state)) return undefined;
    const { base, title, choices } = this.state;
    const text = { title, body: this.doc.toString(), choices, saveAgain: this.saveAgain, typedAt: Date.now() };
    return { head: { base, pending: this.outbox.pending }, text };
  }

  /** Writes the draft at once, and tells whether that worked. */
  keepDraft(): Promise<boolean> {
    return this.keeper.now();
  }

  /** Carries on from a draft, in place of the present text. Not while a save is pending. */
  resume({ head: { base, pending }, text: { title, body, choices, saveAgain } }: Draft): Promise<boolean> {
    const newer = this.state.newer ?? this.state.base;
    this.outbox.pending = pending;
    this.saveAgain = saveAgain;
    const saving = pending && "sending";
    this.update({ base, title, choices, newer, saving, conflict: undefined, lostVersion: undefined }, docOf(body));
    this.follow();
    this.retry();
    return this.keepDraft();
  }

  edit({ title = this.state.title, doc = this.doc }: { title?: string; doc?: Doc }) {
    this.update({ title }, doc);
    const { conflict, saving } = this.state;
    // A key can slip in between a refusal and its dialog.
    if (conflict && !saving) void this.raise(conflict);
    this.follow();
    this.keeper.soon(doc.length);
  }

  save() {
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

  /** Throws the unsaved text away. */
  discard() {
    if (this.outbox.pending) return;
    const latest = this.state.newer ?? this.state.base;
    this.replace(latest, latest, { conflict: undefined });
  }

  /** Takes note of the item as the server gave it. Unsaved text and its base are never touched. */
  observe(item: Item) {
    const { base, newer, heard, missing } = this.state;
    const isNews = item.version > (newer ?? base).version;
    this.update({ newer: isNews ? item : newer, missing: missing && item.version < heard });
    this.follow();
  }

  hear({ version, deleted }: Pick<Change, "version" | "deleted">) {
    const { base, newer, heard } = this.state;
    if (version > Math.max(heard, (newer ?? base).version)) this.update({ heard: version, missing: deleted });
  }

  notFound() {
    this.update({ missing: true });
  }

  /** Merges the newer version into the unsaved text, without saving. Overlaps open the dialog. */
  async bringIn() {
    const theirs = this.state.newer;
    if (!theirs || isBusy(this.state) || this.lineage.isInDoubt(this.state.base, theirs)) return;
    const unchanged = this.mark();
    const merged = resolvedText(await this.tools.review(this.sidesWith(theirs)), {});
    if (isBusy(this.state)) return;
    if (merged && unchanged()) this.replace(theirs, merged);
    else if (this.state.newer) await this.raise({ kind: "edited", theirs: this.state.newer });
  }

  /** Asks the person what to do about `theirs`. */
  async raise(news: Omit<Conflict, "from" | "review">) {
    const conflict: Conflict = { ...news, from: this.state.base.version, review: undefined };
    this.update({ conflict });
    if (conflict.kind === "trashed") return;
    const inDoubt = conflict.kind === "edited" && this.lineage.isInDoubt(this.state.base, conflict.theirs);
    if (inDoubt) await this.checkLineage(conflict.theirs);
    const sides = this.sidesWith(conflict.theirs);
    const review = await this.tools.review(conflict.kind === "kept" ? { ...sides, mine: sides.base } : sides);
    if (this.state.conflict === conflict) this.update({ conflict: { ...conflict, review } });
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
    const { doc } = this;
    this.update({ base: conflict.theirs, title: merged.title, choices: {} }, docOf(merged.body));
    const unchanged = this.mark();
    // Wording written in the dialog exists only in the merged text, so that text must go into the next merge.
    const undoable = Object.values(choices).every((choice) => choice.keep !== "written");
    void this.send(() => {
      if (undoable && unchanged()) this.update({ base, title, choices }, doc);
    });
  }

  private async send(undoMerge?: () => void) {
    this.outbox.pending = { key: randomKey(), ...this.storedText() };
    this.undoMerge = undoMerge;
    this.saveAgain = false;
    this.update({ saving: "sending", refusal: undefined });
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

  private refused(error: ApiError) {
    this.saveAgain = false;
    if (error instanceof ConflictError) {
      const { current: theirs, deleted } = error;
      this.undoMerge?.();
      this.hear({ version: theirs.version, deleted });
      if (!deleted) this.observe(theirs);
      void this.raise({ kind: deleted ? "trashed" : "edited", theirs, again: this.undoMerge !== undefined });
      this.update({ saving: undefined });
    } else {
      const reasons = error.problem.errors?.map(({ field, message }) => `The ${field} ${message}.`);
      const refusal = reasons?.join(" ") || error.message;
      const missing = this.state.missing || error instanceof NotFoundError;
      this.update({ saving: undefined, conflict: undefined, refusal, missing });
      this.follow();
    }
    void this.keepDraft();
  }

  /** Moves the base past versions that changed no text, such as this editor's own delete and restore. */
  skipTo(item: Item) {
    const { base } = this.state;
    const sameText = item.title === base.title && item.body === base.body;
    if (!sameText || item.version <= base.version || isBusy(this.state)) return;
    this.update({ base: item });
    void this.keepDraft();
  }

  private follow() {
    const { base, newer, dirty } = this.state;
    if (!newer || isBusy(this.state)) return;
    if (this.lineage.isInDoubt(base, newer)) void this.checkLineage(newer);
    else if (!dirty) this.replace(newer, newer);
  }

  /** If a restored backup lacks the base, the text stays as it is and counts as edits to what the backup has. */
  private async checkLineage(newer: Item) {
    const { base } = this.state;
    const replacement = await this.lineage.replacementOf(base, newer);
    if (this.state.base !== base || this.outbox.pending) return;
    if (replacement) {
      const isSame = replacement.title === base.title && replacement.body === base.body;
      this.update({ base: replacement, lostVersion: isSame ? undefined : base.version });
      void this.keepDraft();
    }
    this.follow();
  }

  private replace(base: Item, { title, body }: Text, patch?: Partial<EditorState>) {
    this.update({ base, title, choices: {}, refusal: undefined, lostVersion: undefined, ...patch }, docOf(body));
    void this.keepDraft();
  }
}
