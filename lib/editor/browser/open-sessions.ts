import type { Client, Item, ItemRef } from "@/lib/client";
import { randomKey } from "@/lib/client/transport";
import { pathOf } from "@/lib/contract/collections";
import type { Draft } from "../draft";
import { EditorSession } from "../session";
import { hasUnsavedWork } from "../state";
import { beforeDeparture } from "./departure";
import type { DraftRef, DraftStore } from "./draft-store";
import type { LiveFeed } from "./live-feed";
import { reviewInBackground } from "./reviewer";
import { thisTab } from "./tab";

/** A draft whose tab has closed or crashed. */
export interface LeftDraft {
  ref: DraftRef;
  draft: Draft;
}

/** This tab's editors. One with unsaved work lives on when its item is left, so that its save still arrives. */
export class OpenSessions {
  private readonly sessions = new Map<string, EditorSession>();
  /** The items that this tab had drafts of before a reload. Any later draft has its session here. */
  private draftedBefore?: Set<string>;

  constructor(
    private readonly client: Client,
    private readonly drafts: DraftStore,
    live: LiveFeed,
  ) {
    drafts.list().then(
      (refs) => {
        this.draftedBefore = new Set(refs.filter(({ tab }) => tab === thisTab().id).map(pathOf));
      },
      () => {},
    );
    const keepDrafts = () => Promise.all([...this.sessions.values()].map((session) => session.keepDraft()));
    // Safely stored drafts wait for their account, so a change of account needs no warning.
    beforeDeparture(async () => {
      if ((await keepDrafts()).every(Boolean)) this.sessions.clear();
    });
    addEventListener("beforeunload", (event) => {
      void keepDrafts();
      if ([...this.sessions.values()].some((session) => hasUnsavedWork(session.getState()))) event.preventDefault();
    });
    addEventListener("pagehide", keepDrafts);
    document.addEventListener("visibilitychange", keepDrafts);
    addEventListener("online", () => this.retry());
    live.subscribe((event) => {
      if (event.kind === "change") this.find(event.change)?.hear(event.change);
      else if (event.kind === "connection" && event.connected) this.retry();
    });
  }

  /** Resends every delayed save. */
  retry() {
    for (const session of this.sessions.values()) session.retry();
  }

  find(item: ItemRef): EditorSession | undefined {
    return this.sessions.get(pathOf(item));
  }

  /** If not, the item can open without a wait for storage. */
  mayHaveDraft(item: ItemRef): boolean {
    return this.draftedBefore?.has(pathOf(item)) ?? true;
  }

  /** The editor that this tab already has for the item, in memory or as a draft from before a reload. */
  async resume(item: ItemRef): Promise<EditorSession | undefined> {
    const ref = { ...item, tab: thisTab().id };
    // The editor opens without a draft that cannot be read in time, and must not write over it.
    const setAside = () => void this.drafts.setAside(ref).catch(() => {});
    const draft = this.find(item) ? undefined : await this.drafts.read(ref).catch(setAside);
    return draft ? this.open(item, draft.head.base, draft) : this.find(item);
  }

  open(item: ItemRef, base: Item, draft?: Draft): EditorSession {
    const existing = this.find(item);
    if (existing) return existing;
    for (const [path, other] of this.sessions) {
      if (hasUnsavedWork(other.getState())) continue;
      void other.keepDraft();
      this.sessions.delete(path);
    }
    const slot = this.drafts.slot({ ...item, tab: thisTab().id });
    const session = new EditorSession(
      { api: this.client[item.collection], slot, review: reviewInBackground },
      base,
      draft,
    );
    this.sessions.set(pathOf(item), session);
    return session;
  }

  /** Newest first. */
  async leftDrafts({ collection, id }: ItemRef): Promise<LeftDraft[]> {
    const all = await this.drafts.list();
    const refs = all.filter((ref) => ref.collection === collection && ref.id === id && ref.tab !== thisTab().id);
    if (refs.length === 0) return [];
    const open = await thisTab().others();
    const left: LeftDraft[] = [];
    for (const ref of refs.filter(({ tab }) => !open.has(tab))) {
      const draft = await this.drafts.read(ref);
      if (draft) left.push({ ref, draft });
    }
    return left.sort((a, b) => b.draft.text.typedAt - a.draft.text.typedAt);
  }

  /** Carries on from a left draft. Unsaved text that it displaces becomes a left draft in its turn. */
  async adopt(session: EditorSession, { ref, draft }: LeftDraft) {
    const [displaced, unchanged] = [session.draft(), session.mark()];
    if (displaced) await this.drafts.slot({ ...ref, tab: randomKey() }).write(displaced, { head: true });
    if (!unchanged() || session.getState().saving) return;
    if (await session.resume(draft)) await this.drafts.slot(ref).remove();
  }
}
