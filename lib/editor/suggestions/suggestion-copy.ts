import type { Text as Doc } from "@codemirror/state";
import { AlreadyDecidedError, ApiError, type Item, NotFoundError } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { randomKey } from "@/lib/client/transport";
import type { SuggestionRequest, SuggestionSummary } from "@/lib/contract/suggestions";
import { docOf } from "@/lib/live/text/doc";
import type { Text } from "@/lib/merge";
import type { Reviewer } from "../conflicts/review";
import { type Draft, type DraftSlot, DraftWriter, type SendAttempts } from "../session/draft";
import type { EditableCopy } from "../session/editable-copy";
import { timeoutFor, withTimeout } from "../session/outbox";
import { isSameText, WorkingCopy, withLineFeeds } from "../session/working-copy";
import { suggestedText } from "./suggested-text";

interface Tools {
  /** Nothing here can save the item. */
  api: Pick<CollectionClient, "suggestions" | "version" | "checkpoint">;
  review: Reviewer;
  slot: DraftSlot;
}

const isKeyReused = (error: unknown) =>
  error instanceof ApiError && error.problem.type.endsWith("/idempotency-key-reused");

export const draftOf = (base: Item, { title, body }: Text, message?: string): Draft => ({
  head: { base },
  text: { title, body, message, choices: {}, saveAgain: false, typedAt: Date.now() },
});

/** A suggestion that is being written, apart from the item's own editor and from any live text. */
export class SuggestionCopy extends WorkingCopy implements EditableCopy {
  message = "";
  private attempts?: SendAttempts;
  private readonly draftWriter: DraftWriter;

  constructor(
    private readonly tools: Tools,
    draft: Draft,
  ) {
    super(draft.head.base);
    const report = (storageFailed: boolean) => this.update({ storageFailed });
    this.draftWriter = new DraftWriter(tools.slot, () => this.draft(), report);
    void this.resume(draft);
  }

  draft(): Draft | undefined {
    if (!this.state.dirty) return undefined;
    const { head, text } = draftOf(this.state.base, this.text(), this.message);
    return { head: { ...head, attempts: this.attempts }, text };
  }

  storeDraft(): Promise<boolean> {
    return this.draftWriter.now();
  }

  /** Carries on from a draft, in place of the present text. Not while it is being sent. */
  resume({ head: { base, attempts }, text }: Draft): Promise<boolean> {
    this.attempts = attempts;
    this.message = text.message ?? "";
    this.update({ base, title: text.title }, docOf(text.body));
    return this.storeDraft();
  }

  edit({ title = this.state.title, doc = this.doc }: { title?: string; doc?: Doc }) {
    this.update({ title }, doc);
    this.draftWriter.soon(doc.length);
  }

  setMessage(message: string) {
    this.message = message;
    this.draftWriter.soon(this.doc.length);
  }

  /** Throws the text away, and returns the draft that would bring it back. */
  discard(): Draft | undefined {
    const discarded = this.draft();
    void this.resume(draftOf(this.state.base, this.state.base));
    return discarded;
  }

  /** After a failure, the text is still here, and this may be called again. */
  async send(): Promise<SuggestionSummary> {
    this.update({ saving: "sending" });
    try {
      const sent = await withTimeout(3 * timeoutFor(this.text()), async (signal) => {
        await this.startFromVersion(signal);
        const isAllSent = this.watchUnchanged();
        const request = { base_version: this.state.base.version, ...this.storedText(), message: this.message };
        return { suggestion: await this.deliver(request, signal), isAllSent };
      });
      this.attempts = undefined;
      if (sent.isAllSent()) this.discard();
      await this.storeDraft();
      return sent.suggestion;
    } finally {
      this.update({ saving: undefined });
    }
  }

  /** Live text is seldom a version, and a restored backup may lack one. Edits to such a text move onto today's. */
  private async startFromVersion(signal: AbortSignal): Promise<void> {
    const { api, review } = this.tools;
    const { base } = this.state;
    const stored = await api.version(base.id, base.version, { signal }).catch((error) => {
      if (!(error instanceof NotFoundError)) throw error;
    });
    if (stored && isSameText(withLineFeeds(stored), withLineFeeds(base))) {
      return this.update({ base: { ...base, body: stored.body } });
    }
    const current = await api.checkpoint(base.id, { signal });
    const unchanged = this.watchUnchanged();
    const { title, body } = suggestedText(await review(this.sidesWith(current)));
    if (!unchanged()) return this.startFromVersion(signal);
    this.update({ base: current, title }, docOf(body));
  }

  private async deliver(request: SuggestionRequest, signal: AbortSignal): Promise<SuggestionSummary> {
    const suggestions = this.tools.api.suggestions(this.state.base.id);
    const { key = randomKey(), requests = [] } = this.attempts ?? {};
    const earlier = requests.filter((other) => JSON.stringify(other) !== JSON.stringify(request));
    this.attempts = { key, requests: [...earlier, request] };
    // The key is stored first, so that it is the same after a reload.
    await this.storeDraft();
    for (const tried of [request, ...earlier]) {
      const arrived = await suggestions.add(tried, { idempotencyKey: key, signal }).catch((error) => {
        const cannotHaveArrived = tried !== request && [400, 413].includes(error.status);
        if (!isKeyReused(error) && !cannotHaveArrived) throw error;
      });
      if (!arrived) continue;
      if (tried === request) return arrived;
      // An earlier wording arrived though its answer was lost. This one takes its place.
      await suggestions.withdraw(arrived.id, { message: "Sent again, with changes." }, { signal }).catch((error) => {
        if (!(error instanceof AlreadyDecidedError)) throw error;
      });
      break;
    }
    this.attempts = undefined;
    return this.deliver(request, signal);
  }
}
