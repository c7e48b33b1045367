import { retryLater } from "@/lib/contract/refusal";
import { encodeInSteps, type Pieces, slicesOf } from "./pieces";
import type { Draft, Reply } from "./reply";

const KiB = 1024;
const MiB = 1024 * KiB;

/** A socket's own buffer takes an answer up to about this size, however slowly it is read. */
const largeCharacters = 128 * KiB;
const chunkBytes = 64 * KiB;

/** Past this, reads wait for room. The answer to a write cannot wait, so at twice as much the oldest is cut off. */
const roomBytes = 64 * MiB;

/** Time is counted in ticks, so that a reader is not blamed for a moment in which the server was busy. */
const ticksPerSecond = 4;

/** How long a reader keeps its room while others wait for it. */
const whileOthersWait = { idleSeconds: 1, seconds: 10 };

/** Memory that downloads keep alive. */
interface Held {
  size: number;
  /** The whole answer, unless it is made as it is read. */
  buffers?: Buffer[];
  readers: number;
}

interface Download {
  requestId: string;
  held: Held;
  ticks: number;
  idleTicks: number;
}

function isSmall(draft: Draft): draft is Reply {
  const { body, heldBytes } = draft;
  if (typeof body === "string") return body.length < largeCharacters;
  return body === null || (body instanceof ReadableStream && !heldBytes);
}

/** Small pieces, so that a slow reader is seen to make progress. */
async function* inChunks(source: AsyncIterable<Uint8Array> | Uint8Array[]) {
  for await (const bytes of source) {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
}

/** Keeps memory bounded while large answers are read slowly. Readers of the same answer share one copy. */
export class Downloads {
  /** The responses under way, by request id. The listener keeps it. */
  readonly responses = new Map<string, { destroy(): void }>();
  private readonly open = new Set<Download>();
  private heldBytes = 0;
  private readonly waiting = new Set<() => void>();
  private clock: NodeJS.Timeout | undefined;

  constructor(private readonly stallSeconds: number) {}

  async answer(method: string, requestId: string, make: () => Promise<Draft>): Promise<Reply> {
    const draft = await make();
    if (isSmall(draft)) return draft;
    // Not awaited, since this frame would keep the draft in memory.
    return this.admit(method, requestId, draft).then((reply) => reply ?? this.whenThereIsRoom(method, requestId, make));
  }

  /** A read that finds no room lets go of its answer, waits, and has `make` make it again. */
  private async whenThereIsRoom(method: string, requestId: string, make: () => Promise<Draft>): Promise<Reply> {
    // Well inside the time after which the server drops a silent connection.
    for (const deadline = performance.now() + this.stallSeconds * 500; ; ) {
      await this.room(deadline);
      const reply = await make()
        .then((draft) => (isSmall(draft) ? draft : this.admit(method, requestId, draft)))
        .finally(() => this.wakeNext());
      if (reply) return reply;
    }
  }

  private async admit(method: string, requestId: string, draft: Draft): Promise<Reply | undefined> {
    const { body, heldBytes = 0, ...head } = draft;
    const isStream = body instanceof ReadableStream;
    const held: Held = isStream
      ? { size: heldBytes, readers: 0 }
      : this.holding(await encodeInSteps(typeof body === "string" ? slicesOf(body) : (body as Pieces)));
    if (!isStream) head.headers = { ...head.headers, "content-length": String(held.size) };
    if (method === "HEAD") return { ...head, body: isStream ? body : null };
    if (held.readers === 0) {
      if (method === "GET" && this.heldBytes >= roomBytes) return undefined;
      for (const oldest of this.open) if (this.heldBytes >= roomBytes * 2) this.cutOff(oldest);
      this.heldBytes += held.size;
    }
    held.readers++;
    const chunks = inChunks(held.buffers ?? (body as ReadableStream<Uint8Array>));
    return { ...head, body: this.send({ requestId, held, ticks: 0, idleTicks: 0 }, chunks) };
  }

  private holding(buffers: Buffer[]): Held {
    const size = buffers.reduce((sum, { length }) => sum + length, 0);
    const isTwin = (held: Held) => held.size === size && held.buffers?.every((own, at) => buffers[at]?.equals(own));
    return [...this.open].find(({ held }) => isTwin(held))?.held ?? { size, buffers, readers: 0 };
  }

  private send(download: Download, chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
    this.open.add(download);
    this.clock ??= setInterval(() => this.tick(), 1000 / ticksPerSecond).unref();
    const pull = async (stream: ReadableStreamDefaultController<Uint8Array>) => {
      const { done, value } = await chunks.next();
      download.idleTicks = 0;
      if (!done) return stream.enqueue(value);
      this.end(download);
      stream.close();
    };
    return new ReadableStream({ pull, cancel: () => this.end(download) }, { highWaterMark: 0 });
  }

  private tick() {
    const limit = this.waiting.size > 0 ? whileOthersWait : { idleSeconds: this.stallSeconds, seconds: Infinity };
    for (const download of this.open) {
      const isIdle = ++download.idleTicks > limit.idleSeconds * ticksPerSecond;
      if (++download.ticks > limit.seconds * ticksPerSecond || isIdle) this.cutOff(download);
    }
    if (this.open.size > 0) return;
    clearInterval(this.clock);
    this.clock = undefined;
  }

  private cutOff(download: Download) {
    this.responses.get(download.requestId)?.destroy();
    this.end(download);
  }

  private end(download: Download) {
    if (!this.open.delete(download) || --download.held.readers > 0) return;
    this.heldBytes -= download.held.size;
    this.wakeNext();
  }

  private room(deadline: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(wake);
        reject(retryLater("unavailable", "The server is busy sending other large answers. Ask again.", 5));
      }, deadline - performance.now());
      const wake = () => {
        this.waiting.delete(wake);
        clearTimeout(timer);
        // In a turn of its own, so that waiters do not all make their answers at once.
        setImmediate(resolve);
      };
      this.waiting.add(wake);
      this.wakeNext();
    });
  }

  private wakeNext() {
    if (this.heldBytes < roomBytes) this.waiting.values().next().value?.();
  }
}
