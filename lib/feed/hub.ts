import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import { isUnavailable } from "@/db/errors";
import { lastChangeSeq } from "@/db/queries/changes";
import type { Caller } from "@/lib/access/caller";
import type { Gate } from "@/lib/access/gate";
import type { ItemRef } from "@/lib/contract/collections";
import { audienceOf } from "./audience";
import { type LogPage, readLogPage } from "./changes";
import { PresenceWatcher } from "./presence";
import { Wakeup } from "./wakeup";

export interface Listener {
  caller: Caller;
  /** The feed has reached `head`, and this listener was still admitted after it did. */
  reached(head: number): void;
  presenceChanged?(item: ItemRef): void;
  end(): void;
}

/** Polling sees every process's writes on either database, and has no connection to lose or notice to miss. */
const pollMilliseconds = 100;

/** Under a run of local commits, polls are this far apart, so that listeners hear of many changes at a time. */
const leastMilliseconds = 20;

/** Telling a listener takes about a tenth of this. So among many, news is gathered for longer, and requests get the rest. */
const restPerListenerMilliseconds = 0.4;

/** Requests get a turn after this many have been told. */
const listenersInTurn = 32;

/** How often access and presence are checked while the feed is still. */
const accessCheckMilliseconds = 400;

/** Streams outlast a database that is away for less than this, since the next poll that works catches up. */
const outageMilliseconds = 2000;

/** Watches the database for all of this process's open streams, and rests when there are none. */
export class Hub {
  private readonly listeners = new Set<Listener>();
  private readonly pages = new Map<string, Promise<LogPage>>();
  private readonly presence: PresenceWatcher;
  private readonly wakeup = new Wakeup();
  private head = 0;
  private accessCheckAt = 0;
  private isPolling = false;
  private isTelling = false;
  private closed = false;
  private failingSince: number | undefined;

  constructor(
    private readonly database: Database,
    private readonly gate: Gate,
    private readonly onError: (error: unknown) => void,
  ) {
    this.presence = new PresenceWatcher(database);
    database.onCommit(() => this.wakeup.wake());
  }

  get size() {
    return this.listeners.size;
  }

  add(listener: Listener) {
    if (this.closed) return listener.end();
    this.listeners.add(listener);
    this.accessCheckAt = 0;
    if (this.isPolling) this.wakeup.wake();
    else void this.pollWhileNeeded();
  }

  remove(listener: Listener) {
    this.listeners.delete(listener);
  }

  /** Listeners that are level with each other share one read. */
  readPage(after: number, upTo: number): Promise<LogPage> {
    const key = `${after}-${upTo}`;
    let page = this.pages.get(key);
    if (!page) {
      page = readLogPage(this.database, after, upTo).finally(() => this.isTelling || this.pages.delete(key));
      page.catch(this.onError);
      this.pages.set(key, page);
    }
    return page;
  }

  close() {
    this.closed = true;
    for (const listener of this.listeners) listener.end();
  }

  private async pollWhileNeeded() {
    this.isPolling = true;
    while (this.listeners.size > 0) {
      const startedAt = performance.now();
      const { head } = this;
      try {
        await this.poll();
        this.failingSince = undefined;
      } catch (error) {
        this.failed(error, startedAt);
      }
      const told = head === this.head ? 0 : this.listeners.size;
      const rest = Math.min(told * restPerListenerMilliseconds, accessCheckMilliseconds);
      await sleep(Math.max(leastMilliseconds, rest));
      await this.wakeup.sleep(pollMilliseconds - leastMilliseconds);
    }
    this.isPolling = false;
  }

  /** An open stream tells its reader that it is up to date, so one that cannot be kept so must end. */
  private failed(error: unknown, startedAt: number) {
    const isFirst = this.failingSince === undefined;
    this.failingSince ??= startedAt;
    const mayPass = isUnavailable(error) && performance.now() - this.failingSince < outageMilliseconds;
    if (isFirst || !mayPass) this.onError(error);
    if (mayPass) return;
    this.failingSince = undefined;
    for (const listener of this.listeners) listener.end();
  }

  private async poll() {
    const head = await lastChangeSeq(this.database);
    const isCheckDue = performance.now() >= this.accessCheckAt;
    if (head === this.head && !isCheckDue) return;
    if (isCheckDue) this.accessCheckAt = performance.now() + accessCheckMilliseconds;
    const watchesPresence = isCheckDue && [...this.listeners].some((listener) => listener.presenceChanged);
    const visited = watchesPresence ? await this.presence.changedItems() : [];
    const mayRead = await audienceOf(this.database, visited);
    // Access is checked after reading the head, so nothing that was written after a revocation gets out.
    const listeners = [...this.listeners];
    const isAdmitted = await this.gate.stillAdmitted(listeners.map(({ caller }) => caller));
    this.head = head;
    await this.tell(listeners, (listener) => {
      if (!isAdmitted(listener.caller)) return listener.end();
      listener.reached(head);
      for (const { key, ref } of visited) if (mayRead(listener.caller, key)) listener.presenceChanged?.(ref);
    });
  }

  /** A page that the first listeners read is kept for the last. */
  private async tell(listeners: Listener[], tellOne: (listener: Listener) => void) {
    this.isTelling = true;
    for (const [index, listener] of listeners.entries()) {
      tellOne(listener);
      if (index % listenersInTurn === listenersInTurn - 1) await nextTurn();
    }
    this.isTelling = false;
    this.pages.clear();
  }
}
