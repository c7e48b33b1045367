import type { Client, Item, ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import type { Hello } from "@/lib/contract/live";
import { type BackupCheck, backupCheck } from "../session/backup-detector";
import type { Draft } from "../session/draft";
import { EditorSession } from "../session/session";
import { hasUnsavedWork } from "../session/state";
import type { DraftRef, DraftStore } from "./draft-store";
import { keepDraftsOnLeaving } from "./leave-page";
import type { LiveFeed } from "./live-feed";
import { mergesWithoutAsking } from "./merge-preference";
import { type OrphanedDraft, orphanedDrafts, storeAsOrphan } from "./orphaned-drafts";
import { reviewInBackground } from "./review-in-background";
import { thisTab } from "./tab";
import { isTyping } from "./typing";

/** This tab's editors. One with unsaved work lives on when its item is left, so that its save still arrives. */
export class OpenSessions {
  private readonly sessions = new Map<string, EditorSession>();
  /** The items that this tab had drafts of before a reload. Any later draft has its session here. */
  private draftedBefore?: Set<string>;
  private readonly wasRestoredSince: BackupCheck;

  constructor(
    private readonly client: Client,
    private readonly drafts: DraftStore,
    live: LiveFeed,
    private readonly identity: Required<Pick<Hello, "workspace" | "account">>,
  ) {
    this.wasRestoredSince = backupCheck(client);
    drafts.list().then(
      (refs) => {
        this.draftedBefore = new Set(refs.filter(({ tab }) => tab === thisTab().id).map(pathOf));
      },
      () => {},
    );
    keepDraftsOnLeaving(this.sessions);
    addEventListener("online", () => this.retry());
    live.subscribe((event) => {
      if (event.kind === "change") {
        this.find(event.change)?.noteChange(event.change);
        this.find(event.change)?.together.noteChange(event.change);
      } else if (event.kind === "connection" && event.connected) {
        this.retry();
        for (const session of this.sessions.values()) session.together.readSetting();
      }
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

  /** Carries on the saves and live typing that this tab had on their way before a reload, whichever item is on screen. */
  async resumeSaves(refs: DraftRef[]): Promise<{ item: ItemRef; session: EditorSession }[]> {
    const resumed = [];
    for (const { tab, ...item } of refs) {
      const draft = await this.drafts.read({ ...item, tab }).catch(() => undefined);
      if (!(draft?.head.pending || draft?.text.live) || this.find(item)) continue;
      resumed.push({ item, session: this.start(item, draft.head.base, draft) });
    }
    return resumed;
  }

  /** For the item on screen. The editors of other items are let go if they hold nothing unsaved. */
  open(item: ItemRef, base: Item, draft?: Draft): EditorSession {
    const existing = this.find(item);
    if (existing) return existing;
    for (const [path, other] of this.sessions) {
      const state = other.getState();
      if (hasUnsavedWork(state) || state.joined || state.settling) continue;
      void other.storeDraft();
      this.sessions.delete(path);
    }
    return this.start(item, base, draft);
  }

  private start(item: ItemRef, base: Item, draft?: Draft): EditorSession {
    const { client, drafts, wasRestoredSince, identity } = this;
    const slot = drafts.slot({ ...item, tab: thisTab().id });
    const tools = { api: client[item.collection], slot, review: reviewInBackground, wasRestoredSince, isTyping };
    const address = `${location.origin.replace("http", "ws")}${pathOf(item)}/live`;
    const connect = { ...identity, open: () => new WebSocket(address) };
    const choices = { mergesWithoutAsking: () => mergesWithoutAsking(identity) };
    const session = new EditorSession({ ...tools, ...choices, connect }, base, draft);
    this.sessions.set(pathOf(item), session);
    return session;
  }

  orphanedDrafts(item: ItemRef) {
    return orphanedDrafts(this.drafts, item);
  }

  /** Carries on from an orphaned draft. */
  async adopt(session: EditorSession, { ref, draft }: OrphanedDraft) {
    if (await this.swapIn(session, ref, draft)) await this.drafts.slot(ref).remove();
  }

  /** Brings back discarded text. If its editor cannot take it just now, it is offered as an orphaned draft. */
  async undoDiscard(item: ItemRef, draft: Draft) {
    const session = this.find(item) ?? this.start(item, draft.head.base);
    if (!(await this.swapIn(session, item, draft))) await storeAsOrphan(this.drafts, item, draft);
  }

  /** Unsaved text that `draft` displaces becomes an orphaned draft. Tells whether the editor now holds and stores `draft`. */
  private async swapIn(session: EditorSession, item: ItemRef, draft: Draft): Promise<boolean> {
    if (session.getState().saving) return false;
    const [displaced, unchanged] = [session.draft(), session.watchUnchanged()];
    if (displaced) await storeAsOrphan(this.drafts, item, displaced);
    return unchanged() && !session.getState().saving && session.resume(draft);
  }
}
