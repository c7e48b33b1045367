import type { Change, Client, FileChange, ItemRef } from "@/lib/client";
import { sleep } from "@/lib/client/waiting";
import { isReviewAction } from "@/lib/contract/review-actions";
import { lead } from "./leader";

export type LiveEvent =
  | { kind: "change"; change: Change }
  /** Of a comment or a suggestion. The item is as it was, so what shows it need not read again. */
  | { kind: "review"; change: Change }
  | { kind: "file"; file: FileChange }
  | { kind: "presence"; item: ItemRef }
  /** After `connected: true`, read again whatever you show: changes may have been missed. */
  | { kind: "connection"; connected: boolean };

const restartMilliseconds = 3000;

/** The change stream, shared by all of an account's tabs, because HTTP/1.1 allows a browser six connections. */
export class LiveFeed {
  /** Undefined until the first attempt has an outcome. */
  connected?: boolean;
  private readonly listeners = new Set<(event: LiveEvent) => void>();

  constructor(
    private readonly client: Client,
    private readonly account: string,
  ) {}

  readonly subscribe = (listener: (event: LiveEvent) => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Returns the function that stops it. */
  start(): () => void {
    const name = `keepboth:live:${this.account}`;
    const channel = new BroadcastChannel(name);
    const running = new AbortController();
    let leading: AbortSignal | undefined;
    channel.onmessage = ({ data }: MessageEvent<LiveEvent | "hello" | "down">) => {
      if (data === "hello") {
        if (leading?.aborted === false && this.connected === false) channel.postMessage("down");
      } else this.deliver(data === "down" ? { kind: "connection", connected: false } : data);
    };
    channel.postMessage("hello");
    const work = (signal: AbortSignal) => {
      leading = signal;
      return this.listen(signal, (event) => {
        if (signal.aborted) return;
        channel.postMessage(event);
        this.deliver(event);
      });
    };
    lead(name, work, running.signal);
    return () => {
      running.abort();
      channel.close();
    };
  }

  /** After a sign-in: this tab resends and reads again now, without waiting for the stream's next attempt. */
  catchUp() {
    for (const listener of this.listeners) listener({ kind: "connection", connected: true });
  }

  private async listen(signal: AbortSignal, publish: (event: LiveEvent) => void) {
    const onConnection = (connected: boolean) => publish({ kind: "connection", connected });
    const onPresence = (item: ItemRef) => publish({ kind: "presence", item });
    const onFile = (file: FileChange) => publish({ kind: "file", file });
    while (!signal.aborted) {
      try {
        const changes = this.client.watch({ cursor: "now", signal, onConnection, onPresence, onFile });
        for await (const change of changes) {
          publish({ kind: isReviewAction(change.action) ? "review" : "change", change });
        }
      } catch {
        // The client gives up on a refusal, but this one may pass, as when the person signs in again.
        onConnection(false);
        await sleep(restartMilliseconds, signal).catch(() => {});
      }
    }
  }

  private deliver(event: LiveEvent) {
    if (event.kind === "connection") this.connected = event.connected;
    for (const listener of this.listeners) listener(event);
  }
}
