import type { Caller } from "@/lib/access/caller";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import type { Hub, Listener } from "./hub";

interface Subscription {
  caller: Caller;
  cursor: number;
  /** The last change that there was when the stream opened. */
  headAtStart: number;
  presence: boolean;
  files: boolean;
  heartbeatSeconds: number;
}

/** Listeners share a page's changes, and so the work of spelling them out. */
const spelled = new WeakMap<object, string>();

function dataOf(value: object) {
  const data = spelled.get(value) ?? `data: ${JSON.stringify(value)}\n\n`;
  spelled.set(value, data);
  return data;
}

/**
 * The feed as server-sent events. A stream holds only its cursor and reads on when the connection has room, so a
 * listener that stops reading costs no memory until the server drops its stalled connection.
 */
export function eventStream(hub: Hub, subscription: Subscription): ReadableStream<Uint8Array> {
  const { caller } = subscription;
  let { cursor } = subscription;
  let head = cursor;
  let comment = ": open\n\n";
  let ended = false;
  let hasLostAccess = false;
  let wake = () => {};
  const visited = new Map<string, ItemRef>();

  const heartbeat = setInterval(() => {
    comment = ": still here\n\n";
    wake();
  }, subscription.heartbeatSeconds * 1000);

  const presenceChanged = (item: ItemRef) => {
    visited.set(pathOf(item), item);
    wake();
  };

  const listener: Listener = {
    caller,
    presenceChanged: subscription.presence ? presenceChanged : undefined,
    reached(seq) {
      head = Math.max(head, seq);
      if (head > cursor) wake();
    },
    end() {
      ended = true;
      clearInterval(heartbeat);
      hub.remove(listener);
      wake();
    },
  };

  async function nextEvents(): Promise<string> {
    let text = comment;
    comment = "";
    for (const item of visited.values()) text += `event: presence\n${dataOf(item)}`;
    visited.clear();
    if (cursor >= head) return text;
    const page = await hub.readPage(cursor, head);
    for (const { seq, change, file } of page.visibleTo(caller)) {
      if (file && subscription.files) text += `event: file\nid: ${seq}\n${dataOf(file)}`;
      if (file) continue;
      text += `id: ${seq}\n${dataOf(change)}`;
      hasLostAccess ||= change.access === "lost" && seq > subscription.headAtStart;
    }
    cursor = page.end;
    return text;
  }

  let cancelled = false;
  return new ReadableStream({
    start: () => hub.add(listener),
    async pull(controller) {
      while (!ended) {
        if (!comment && visited.size === 0 && cursor >= head) {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
          continue;
        }
        // The hub logs a failed read, and the client reconnects from its last event.
        const text = await nextEvents().catch(listener.end);
        if (!text || ended) continue;
        controller.enqueue(Buffer.from(text));
        if (!hasLostAccess) return;
        // The API promises this end, and a program may take it as its cue to list the items again.
        listener.end();
      }
      if (!cancelled) controller.close();
    },
    cancel() {
      cancelled = true;
      listener.end();
    },
  });
}
