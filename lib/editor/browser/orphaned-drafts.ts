import { randomKey } from "@/lib/client/transport";
import type { ItemRef } from "@/lib/contract/collections";
import type { Draft } from "../session/draft";
import type { DraftRef, DraftStore } from "./draft-store";
import { thisTab } from "./tab";

/** A draft whose tab has closed or crashed. */
export interface OrphanedDraft {
  ref: DraftRef;
  draft: Draft;
}

/** Newest first. */
export async function orphanedDrafts(drafts: DraftStore, { collection, id }: ItemRef): Promise<OrphanedDraft[]> {
  const all = await drafts.list();
  const refs = all.filter((ref) => ref.collection === collection && ref.id === id && ref.tab !== thisTab().id);
  if (refs.length === 0) return [];
  const open = await thisTab().others();
  const orphans: OrphanedDraft[] = [];
  for (const ref of refs.filter(({ tab }) => !open.has(tab))) {
    const draft = await drafts.read(ref);
    if (draft) orphans.push({ ref, draft });
  }
  return orphans.sort((a, b) => b.draft.text.typedAt - a.draft.text.typedAt);
}

export const storeAsOrphan = (drafts: DraftStore, item: ItemRef, draft: Draft) =>
  drafts.slot({ ...item, tab: randomKey() }).write(draft, { head: true });
