import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { ItemRef } from "../contract/collections";
import type { Change } from "../contract/feed";
import type { FileChange } from "../contract/files";
import { ConnectionError, isTransient } from "./errors";
import type { CallOptions } from "./requests";
import type { Transport } from "./transport";
import { jitteredDelay, sleep } from "./waiting";

export interface WatchOptions extends CallOptions {
  /** The `cursor` of the last change that you handled, or `"now"`. From the start when left out. */
  cursor?: string;
  /** Hears when the stream connects (true) and when it is lost (false). */
  onConnection?: (connected: boolean) => void;
  /** Hears when an item's visitors change. */
  onPresence?: (item: ItemRef) => void;
  /** Hears of each change to a file, in its place among the changes to items. */
  onFile?: (change: FileChange & { cursor: string }) => void;
}

export type WatchedChange = Change & { cursor: string };

/** The server speaks every 15 seconds, so a longer silence is a dead connection that nothing reported. */
const silenceMilliseconds = 40_000;

async function* streamEvents(transport: Transport, cursor: string | undefined, options: WatchOptions) {
  const connection = new AbortController();
  const hangUp = () => connection.abort(new ConnectionError("The change stream went silent."));
  const unlessSilent = <Result>(work: Promise<Result>) => {
    const timer = setTimeout(hangUp, silenceMilliseconds);
    return work.finally(() => clearTimeout(timer));
  };
  options.signal?.addEventListener("abort", hangUp);
  try {
    const response = await unlessSilent(
      transport.response("GET /changes", {
        query: { cursor, presence: options.onPresence && true, files: options.onFile && true },
        headers: { accept: "text/event-stream" },
        signal: connection.signal,
      }),
    );
    if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
      throw transport.foreignAnswer(response);
    }
    options.onConnection?.(true);
    const events: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => events.push(event) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const chunk = await unlessSilent(reader.read()).catch(() => undefined);
      if (!chunk || chunk.done) return;
      parser.feed(chunk.value);
      yield* events.splice(0);
    }
  } finally {
    options.signal?.removeEventListener("abort", hangUp);
    hangUp();
  }
}

/** Every change in commit order, reconnecting from the last one for as long as it takes. Aborting ends it quietly. */
export async function* watch(transport: Transport, options: WatchOptions): AsyncGenerator<WatchedChange, void> {
  const { signal } = options;
  let { cursor } = options;
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      // Fixed once, so that a reconnection does not skip to a later "now".
      if (cursor === "now") {
        cursor = (await transport.json("GET /changes", { query: { cursor }, signal }, "next")).next;
      }
      for await (const event of streamEvents(transport, cursor, options)) {
        if (signal?.aborted) return;
        failures = 0;
        if (event.event === "presence") options.onPresence?.(JSON.parse(event.data));
        else if (event.id) {
          cursor = event.id;
          if (event.event === "file") options.onFile?.({ ...JSON.parse(event.data), cursor });
          else yield { ...(JSON.parse(event.data) as Change), cursor };
        }
      }
    } catch (error) {
      if (!signal?.aborted && !isTransient(error)) throw error;
    }
    if (signal?.aborted) return;
    options.onConnection?.(false);
    await sleep(jitteredDelay(failures, 200, 2000), signal).catch(() => {});
  }
}
