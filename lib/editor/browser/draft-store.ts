import { createStore, promisifyRequest } from "idb-keyval";
import { randomKey } from "@/lib/client/transport";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { Draft, DraftHead, DraftSlot, DraftText } from "../session/draft";
import { findUnloadDrafts, storeUnloadDraft } from "./unload-drafts";

export interface DraftRef extends ItemRef {
  tab: string;
}

type Key = [account: string, collection: Collection, id: number, tab: string, part: keyof Draft];

const timeoutMilliseconds = 3000;

const keysOf = (account: string) => IDBKeyRange.bound([account], [account, []]);

/** One account's drafts in IndexedDB, by item and then by tab. */
export class DraftStore {
  private readonly database = createStore("keepboth", "drafts");
  private readonly channel: BroadcastChannel;
  private readonly listeners = new Set<() => void>();
  private closing = false;

  constructor(private readonly account: string) {
    this.channel = new BroadcastChannel(`keepboth:drafts:${account}`);
    this.channel.onmessage = () => this.notify();
    addEventListener("pagehide", () => {
      this.closing = true;
    });
  }

  /** The listener hears when any tab adds or removes a draft. */
  subscribe(listener: () => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  async list(): Promise<DraftRef[]> {
    this.collectUnloadDrafts();
    const range = keysOf(this.account);
    const keys = (await this.transact("readonly", (store) => promisifyRequest(store.getAllKeys(range)))) as Key[];
    return keys.filter((key) => key[4] === "head").map(([, collection, id, tab]) => ({ collection, id, tab }));
  }

  /** Makes another account's drafts this one's. */
  async takeOver(account: string) {
    this.collectUnloadDrafts();
    await this.move(keysOf(account), ([, ...rest]) => [this.account, ...rest]);
  }

  /** Makes a draft look like a closed tab's. Later calls wait their turn, even if this one is given up for slow. */
  setAside(ref: DraftRef) {
    const aside = { ...ref, tab: randomKey() };
    const range = IDBKeyRange.bound(this.key(ref, "head"), this.key(ref, "text"));
    return this.move(range, (key) => this.key(aside, key[4]));
  }

  async read(ref: DraftRef): Promise<Draft | undefined> {
    this.collectUnloadDrafts();
    const [head, text] = await this.transact("readonly", (store) =>
      Promise.all([
        promisifyRequest<DraftHead | undefined>(store.get(this.key(ref, "head"))),
        promisifyRequest<DraftText | undefined>(store.get(this.key(ref, "text"))),
      ]),
    );
    return head && text && { head, text };
  }

  slot(ref: DraftRef): DraftSlot {
    const [headKey, textKey] = [this.key(ref, "head"), this.key(ref, "text")];
    let latestCall = 0;
    /** Tells whether the slot held a draft before. */
    const change = (work: (store: IDBObjectStore) => void) =>
      this.transact("readwrite", async (store) => {
        const held = store.count(headKey);
        work(store);
        // Without this, a write that starts as the tab closes is rolled back.
        store.transaction.commit();
        await promisifyRequest(store.transaction);
        return held.result > 0;
      });

    const write: DraftSlot["write"] = async (draft, { head }) => {
      const call = ++latestCall;
      if (this.closing) storeUnloadDraft(headKey.slice(0, -1), draft);
      const held = await change((store) => {
        if (head) store.put(draft.head, headKey);
        store.put(draft.text, textKey);
      });
      if (held) return;
      if (head) this.announce();
      // Another tab took this one for closed and removed its draft, or the person cleared the site's data.
      else if (call === latestCall) await write(draft, { head: true });
    };
    const remove = async () => {
      latestCall++;
      if (await change((store) => store.delete(IDBKeyRange.bound(headKey, textKey)))) this.announce();
    };
    return { write, remove };
  }

  private move(range: IDBKeyRange, newKey: (key: Key) => IDBValidKey) {
    return this.transact("readwrite", async (store) => {
      const keys = (await promisifyRequest(store.getAllKeys(range))) as Key[];
      for (const key of keys) {
        store.put(await promisifyRequest(store.get(key)), newKey(key));
        store.delete(key);
      }
      await promisifyRequest(store.transaction);
      if (keys.length > 0) this.announce();
    });
  }

  /** Transactions run in the order that they were begun, so a later read needs no wait for this. */
  private collectUnloadDrafts() {
    for (const { slot, draft, forget } of findUnloadDrafts()) {
      const collected = this.transact("readwrite", async (store) => {
        const held = await promisifyRequest<DraftText | undefined>(store.get([...slot, "text"]));
        if (held && held.typedAt >= draft.text.typedAt) return;
        for (const part of ["head", "text"] as const) store.put(draft[part], [...slot, part]);
        await promisifyRequest(store.transaction);
      });
      collected.then(forget, () => {});
    }
  }

  private key({ collection, id, tab }: DraftRef, part: keyof Draft): Key {
    return [this.account, collection, id, tab, part];
  }

  /** Storage that never answers must not hold up a save. */
  private transact<Result>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<Result>) {
    return new Promise<Result>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("The browser's storage did not answer.")), timeoutMilliseconds);
      this.database(mode, work)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  private announce() {
    this.channel.postMessage("changed");
    this.notify();
  }

  private notify() {
    for (const listener of this.listeners) listener();
  }
}
