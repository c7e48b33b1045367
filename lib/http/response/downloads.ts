import { retryLater } from "@/lib/contract/refusal";
import type { Reply } from "./reply";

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
  bytes?: Buffer;
  readers: number;
}

interface Download {
  requestId: string;
  held: Held;
  ticks: number;
  idleTicks: number;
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

  /** A read that finds no room lets go of its answer, waits, and has `make` make it again. */
  async answer(method: string, requestId: string, make: () => Promise<Reply>): Promise<Reply> {
    let reply = this.admit(method, requestId, await make());
    // Well inside the time after which the server drops a silent connection.
    for (const deadline = performance.now() + this.stallSeconds * 500; !reply; ) {
      await this.room(deadline);
      try {
        reply = this.admit(method, requestId, await make());
      } finally {
        this.wakeNext();
      }
    }
    return reply;
  }

  private admit(method: string, requestId: string, reply: Reply): Reply | undefined {
    const { body, heldBytes } = reply;
    const isLarge = typeof body === "string" ? body.length >= largeCharacters : heldBytes;
    if (!body || !isLarge || method === "HEAD") return reply;
    const held = typeof body === "string" ? this.holding(Buffer.from(body)) : { size: heldBytes ?? 0, readers: 0 };
    if (held.readers === 0) {
      if (method === "GET" && this.heldBytes >= roomBytes) return undefined;
      for (const oldest of this.open) if (this.heldBytes >= roomBytes * 2) this.cutOff(oldest);
      this.heldBytes += held.size;
    }
    held.readers++;
    const chunks = inChunks(held.bytes ? [held.bytes] : (body as ReadableStream<Uint8Array>));
    const headers = held.bytes ? { ...reply.headers, "content-length": String(held.size) } : reply.headers;
    return { ...reply, headers, body: this.send({ requestId, held, ticks: 0, idleTicks: 0 }, chunks) };
  }

  private holding(bytes: Buffer): Held {
    const twin = [...this.open].find(({ held }) => held.size === bytes.length && held.bytes?.equals(bytes));
    return twin?.held ?? { size: bytes.length, bytes, readers: 0 };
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
