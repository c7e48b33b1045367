import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import { listActiveWebhooks, writeAside } from "@/db/webhooks/webhooks";
import { Wakeup } from "@/lib/feed/wakeup";
import type { Followers } from "@/lib/followers/followers";
import type { AllowedHosts } from "./addresses";
import { type Attempt, claim, freeAt, settle } from "./attempts";
import { webhooksFollower } from "./follower";
import { type Message, post } from "./post";

const delayMilliseconds = 500;

/** How long a delivery waits if the server that queued it does not send it. */
const longestWaitMilliseconds = 15_000;

/** How long a server that is stopping waits for the receivers that it has called. */
const graceMilliseconds = 500;

interface SenderSettings {
  publicUrl?: string;
  webhookAllowedHosts: AllowedHosts;
}

/** Sends what is due: to each webhook one request at a time, and to all of them at once. */
export class WebhookSender {
  private readonly wakeup = new Wakeup();
  private readonly closing = new AbortController();
  private readonly hangUp = new AbortController();
  private readonly sending = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly followers: Followers,
    readonly settings: SenderSettings,
    private readonly onError: (error: unknown) => void,
  ) {
    setMaxListeners(0, this.hangUp.signal);
    database.onCommit(this.wake);
    void this.run();
  }

  readonly wake = () => this.wakeup.wake();

  post(url: string, message: Message) {
    return post(url, message, this.settings.webhookAllowedHosts, this.hangUp.signal);
  }

  async close() {
    this.closing.abort();
    this.wake();
    const timer = setTimeout(() => this.hangUp.abort(), graceMilliseconds);
    await Promise.all(this.sending.values());
    clearTimeout(timer);
  }

  private async run() {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        await sleep(delayMilliseconds, undefined, { signal, ref: false });
        await this.followers.catchUp(webhooksFollower);
        await this.wakeup.sleep(await this.startWhatIsDue());
      } catch (error) {
        if (signal.aborted) return;
        this.onError(error);
        await this.wakeup.sleep(longestWaitMilliseconds);
      }
    }
  }

  /** Returns the time until more is due. */
  private async startWhatIsDue() {
    let wait = longestWaitMilliseconds;
    for (const webhook of await listActiveWebhooks(this.database)) {
      const { id, first_due_at } = webhook;
      if (!first_due_at || this.sending.has(id) || this.closing.signal.aborted) continue;
      const left = Math.max(Date.parse(first_due_at), Date.parse(freeAt(webhook)) || 0) - Date.now();
      if (left > 0) wait = Math.min(wait, left);
      else {
        const done = this.sendAll(id).then(this.wake, this.onError);
        this.sending.set(
          id,
          done.finally(() => this.sending.delete(id)),
        );
      }
    }
    return wait;
  }

  private async sendAll(id: string) {
    const { database, settings } = this;
    let attempt = await writeAside(database, (tx) => claim(tx, id, settings.publicUrl));
    while (attempt) {
      const made: Attempt = attempt;
      const result = await this.post(made.webhook.url, made.message);
      attempt = await writeAside(database, async (tx) => {
        await settle(tx, made, result);
        return this.closing.signal.aborted ? undefined : claim(tx, id, settings.publicUrl);
      });
    }
  }
}
