import type { Client, Item, ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import type { Draft } from "../session/draft";
import { draftOf, SuggestionCopy } from "../suggestions/suggestion-copy";
import type { DraftStore } from "./draft-store";
import { keepDraftsOnLeaving } from "./leave-page";
import { orphanedDrafts, storeAsOrphan } from "./orphaned-drafts";
import { reviewInBackground } from "./review-in-background";
import { thisTab } from "./tab";

/** The suggestions that this tab is writing, one for each item. */
export class UnsentSuggestions {
  private readonly copies = new Map<string, SuggestionCopy>();

  constructor(
    private readonly client: Client,
    private readonly drafts: DraftStore,
  ) {
    keepDraftsOnLeaving(this.copies);
  }

  /** The one that is half written, here or in a closed tab, or else a new one from `latest`, if the item can be read. */
  async open(item: ItemRef, latest: () => Promise<Item | undefined>): Promise<SuggestionCopy | undefined> {
    if (this.halfWritten(item)) return this.halfWritten(item);
    const ref = { ...item, tab: thisTab().id };
    // A draft that cannot be read in time must not be written over.
    const own = await this.drafts.read(ref).catch(() => void this.drafts.setAside(ref).catch(() => {}));
    const [orphan] = own ? [] : await orphanedDrafts(this.drafts, item).catch(() => []);
    const found = own ?? orphan?.draft;
    const base = found ? undefined : await latest();
    const draft = found ?? (base && draftOf(base, base));
    if (!draft || this.halfWritten(item)) return this.halfWritten(item);
    const copy = this.start(item, draft);
    if (orphan && (await copy.storeDraft()))
      this.drafts
        .slot(orphan.ref)
        .remove()
        .catch(() => {});
    return copy;
  }

  /** Carries on from `draft`. A half-written suggestion that it displaces is kept as a closed tab's. */
  async replace(item: ItemRef, draft: Draft): Promise<SuggestionCopy> {
    const copy = this.copies.get(pathOf(item));
    if (copy?.getState().saving) throw new Error("Another suggestion for this page is still being sent.");
    const displaced = copy?.draft();
    if (displaced) await storeAsOrphan(this.drafts, item, displaced);
    else if (!copy) this.drafts.setAside({ ...item, tab: thisTab().id }).catch(() => {});
    return this.start(item, draft);
  }

  private halfWritten(item: ItemRef) {
    const copy = this.copies.get(pathOf(item));
    return copy?.getState().dirty ? copy : undefined;
  }

  private start(item: ItemRef, draft: Draft): SuggestionCopy {
    const existing = this.copies.get(pathOf(item));
    if (existing) {
      void existing.resume(draft);
      return existing;
    }
    const slot = this.drafts.slot({ ...item, tab: thisTab().id });
    const copy = new SuggestionCopy({ api: this.client[item.collection], review: reviewInBackground, slot }, draft);
    this.copies.set(pathOf(item), copy);
    return copy;
  }
}
