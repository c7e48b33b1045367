import type { Item } from "@/lib/client";
import { etagOf } from "@/lib/contract/collections";
import { baseAfter } from "@/lib/live/client/replica";
import { docOf } from "@/lib/live/text/doc";
import type { LiveText, TextChange } from "@/lib/live/text/text";
import type { Text } from "@/lib/merge";
import { untilAnswered } from "./backup-detector";
import type { LiveOrigin } from "./draft";
import { withTimeout } from "./outbox";
import type { LiveState } from "./state";
import { SyncedCopy } from "./synced-copy";
import { isSameText, withLineFeeds } from "./working-copy";

/** Long enough to read the longest text over a slow line. */
const answerMilliseconds = 60_000;

/** A copy whose text can become the live text, and ordinary unsaved text again. */
export abstract class SharedCopy extends SyncedCopy {
  /** Only while `settling`. */
  protected origin?: LiveOrigin;

  abstract storeDraftSoon(): void;

  noteLive(news: Omit<LiveState, "joined" | "settling">) {
    this.update(news);
  }

  enter(text: LiveText) {
    const { base, newer } = this.state;
    const settled = {
      choices: {},
      refusal: undefined,
      overtaken: false,
      lostVersion: undefined,
      arrived: undefined,
      conflict: undefined,
    };
    this.update({ ...settled, joined: true, base: newer ?? base, title: text.title.toString() }, text.body);
    void this.storeDraft();
  }

  /** `change` is left out when the field that shows the text has made it. */
  showLive(text: LiveText, change?: TextChange) {
    this.update({ title: text.title.toString() }, text.body, change);
  }

  /** Keeps the text, or `merged`, as unsaved edits to a live text. */
  leave(origin: LiveOrigin, merged?: Text) {
    const apart = { joined: false, sending: false, cutOff: undefined };
    const isVersion = !origin.unconfirmed && isSameText(origin.base, withLineFeeds(this.state.base));
    if (this.state.joined && isVersion) {
      this.update(apart);
      this.followNewer();
    } else {
      this.origin = { ...origin, typed: origin.unconfirmed && (origin.typed ?? this.text()) };
      const decided = merged && { title: merged.title, choices: {}, conflict: undefined };
      const base = { ...this.state.base, ...origin.base };
      this.update({ ...apart, ...decided, base, settling: true }, merged && docOf(merged.body));
      void this.settle(this.origin);
    }
    void this.storeDraft();
  }

  /** Finds out how much of the text the server has, and gets a version that holds all of that. */
  private async settle(origin: LiveOrigin) {
    const { api } = this.tools;
    const { id } = this.state.base;
    const ask = <Answer>(call: (signal: AbortSignal) => Promise<Answer>) =>
      untilAnswered(() => withTimeout(answerMilliseconds, call));
    const { unconfirmed, typed, version } = origin;
    const stored = unconfirmed && (await ask((signal) => api.disconnect(id, unconfirmed.editor, { signal })));
    const text =
      unconfirmed && typed ? (baseAfter({ ...unconfirmed, base: origin.base }, stored ?? 0) ?? typed) : origin.base;
    const current = await ask((signal) => api.checkpoint(id, { signal }));
    // Live text lies between two versions, so a backup that ends with the earlier one lacks it too.
    const between = { ...this.state.base, version: version + 0.5 };
    const backup =
      current && this.backups.needsCheck(between, current) && (await this.backups.replacementOf(between, current));
    if (this.origin !== origin) return;
    this.origin = undefined;
    const lostVersion = backup && !isSameText(withLineFeeds(backup), text) ? version : this.state.lostVersion;
    const { newer = current } = this.state;
    this.update({ settling: false, base: backup || this.baseOf(text, current), lostVersion, newer });
    if (current) this.noteItem(current);
    else void this.notFound();
    void this.storeDraft();
  }

  /** Text that no version holds gets a number that is out of date, so that every save from it is refused and merged. */
  private baseOf(text: Text, current?: Item): Item {
    if (current && isSameText(text, withLineFeeds(current))) return current;
    const { base } = this.state;
    const version = Math.min(base.version, (current ?? base).version - 1);
    return { ...base, ...text, version, etag: etagOf(version) };
  }
}
