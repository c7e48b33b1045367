import type { Change, Item } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { docOf } from "@/lib/live/text/doc";
import type { Sides, Text } from "@/lib/merge";
import type { Review, Reviewer } from "../conflicts/review";
import { type BackupCheck, BackupDetector } from "./backup-detector";
import { type EditorState, isBusy, latestVersion, type WriteConflict } from "./state";
import { isSameText, WorkingCopy } from "./working-copy";

export interface CopyTools {
  api: CollectionClient;
  review: Reviewer;
  wasRestoredSince: BackupCheck;
}

/** A working copy that takes in the server's news: other people's saves, deletions and restored backups. */
export abstract class SyncedCopy extends WorkingCopy {
  readonly backups: BackupDetector;

  constructor(
    base: Item,
    protected readonly tools: CopyTools,
  ) {
    super(base);
    this.backups = new BackupDetector(tools.api, tools.wasRestoredSince);
  }

  abstract storeDraft(): Promise<boolean>;

  /** Takes note of the item as the server gave it. Unsaved text, and the text that it started from, are never touched. */
  noteItem(item: Item) {
    const { base, newer, feedVersion, missing } = this.state;
    const isNews = item.version > (newer ?? base).version;
    const lostItem = this.state.lostItem && !isNews;
    this.update({
      base: item.version === base.version && !base.path ? { ...base, path: item.path } : base,
      newer: isNews ? item : newer,
      missing: lostItem || (missing && item.version < feedVersion),
      lostItem,
    });
    this.followNewer();
  }

  noteChange({ version, deleted }: Pick<Change, "version" | "deleted">) {
    if (version > latestVersion(this.state)) this.update({ feedVersion: version, missing: deleted });
  }

  /** If a restored backup lacks the item, this may be the only copy, so all of the text counts as unsaved. */
  async notFound() {
    this.update({ missing: true });
    const { base, newer, lostItem } = this.state;
    if (lostItem || !(await this.backups.isLost(newer ?? base)) || !this.state.missing) return;
    this.update({ base: { ...this.state.base, body: "" }, newer: undefined, lostItem: true });
    void this.storeDraft();
  }

  /** Asks the person what to do about `theirs`. `known` is the merge, if it has just been worked out. */
  async openConflict(news: Omit<WriteConflict, "from" | "review" | "failed">, known?: Review) {
    const conflict: WriteConflict = { ...news, from: this.state.base.version, review: known, failed: false };
    this.update({ conflict, overtaken: false });
    if (conflict.kind === "trashed" || known) return;
    const needsCheck = conflict.kind === "edited" && this.backups.needsCheck(this.state.base, conflict.theirs);
    if (needsCheck) await this.checkForBackup(conflict.theirs);
    const sides = this.sidesWith(conflict.theirs);
    const review = await this.review(conflict.kind === "not-deleted" ? { ...sides, mine: sides.base } : sides);
    if (this.state.conflict === conflict) this.update({ conflict: { ...conflict, review, failed: !review } });
  }

  /** Gives nothing if the merge's code did not load, or threw. */
  review(sides: Sides<Text>): Promise<Review | undefined> {
    return this.tools.review(sides).catch(() => undefined);
  }

  cancelConflict() {
    this.update({ conflict: undefined });
    this.followNewer();
  }

  /** Whether `item` is a later version with the base's text, as after a move, or a delete and a restore. */
  protected changesNoText(item: Item): boolean {
    const { base } = this.state;
    return item.version > base.version && isSameText(item, base);
  }

  protected followNewer() {
    const { base, newer, dirty, joined } = this.state;
    if (!newer || isBusy(this.state)) return;
    if (joined) this.update({ base: newer });
    else if (this.backups.needsCheck(base, newer)) void this.checkForBackup(newer);
    else if (!dirty) this.replace(newer, newer);
    else if (this.changesNoText(newer)) {
      this.update({ base: newer, overtaken: false });
      void this.storeDraft();
    }
  }

  /** If a restored backup lacks the base, the text stays as it is and counts as edits to what the backup has. */
  protected async checkForBackup(newer: Item) {
    const { base } = this.state;
    const replacement = await this.backups.replacementOf(base, newer);
    if (this.state.base !== base || this.state.saving) return;
    if (replacement) {
      this.update({ base: replacement, lostVersion: isSameText(replacement, base) ? undefined : base.version });
      void this.storeDraft();
    }
    this.followNewer();
  }

  protected replace(base: Item, { title, body }: Text, patch?: Partial<EditorState>) {
    const settled = { choices: {}, refusal: undefined, overtaken: false, lostVersion: undefined };
    this.update({ base, title, ...settled, ...patch }, docOf(body));
    void this.storeDraft();
  }
}
