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

interface Download {
  requestId: string;
  bytes: Buffer;
  ticks: number;
  idleTicks: number;
}

/** Keeps memory bounded while large answers are read slowly. Readers of the same answer share one copy. */
export class Downloads {
  /** The responses under way, by request id. The listener keeps it. */
  readonly responses = new Map<string, { destroy(): void }>();
  private readonly open = new Set<Download>();
  private readonly readersOf = new Map<Buffer, number>();
  private heldBytes = 0;
  private readonly waiting = new Set<() => void>();
  private clock: NodeJS.Timeout | undefined;

  constructor(private readonly stallSeconds: number) {}

  /** A read that finds no room lets go of its answer, waits, and has `make` make it again. */
  async answer(method: string, requestId: string, make: () => Promise<Reply>): Promise<Reply> {
    const attempt = async () => this.admit(method, requestId, await make());
    let reply = await attempt();
    // Well inside the time after which the server drops a silent connection.
    for (const deadline = performance.now() + this.stallSeconds * 500; !reply; ) {
      await this.room(deadline);
      reply = await attempt().finally(() => this.wakeNext());
    }
    return reply;
  }

  private admit(method: string, requestId: string, reply: Reply): Reply | undefined {
    if (typeof reply.body !== "string" || reply.body.length < largeCharacters || method === "HEAD") return reply;
    const made = Buffer.from(reply.body);
    const twin = [...this.readersOf.keys()].find((held) => held.length === made.length && held.equals(made));
    if (!twin) {
      if (method === "GET" && this.heldBytes >= roomBytes) return undefined;
      for (const oldest of this.open) if (this.heldBytes >= roomBytes * 2) this.cutOff(oldest);
      this.heldBytes += made.length;
    }
    const headers = { ...reply.headers, "content-length": String(made.length) };
    return { ...reply, headers, body: this.send({ requestId, bytes: twin ?? made, ticks: 0, idleTicks: 0 }) };
  }

  private send(download: Download): ReadableStream<Uint8Array> {
    const { bytes } = download;
    this.open.add(download);
    this.readersOf.set(bytes, (this.readersOf.get(bytes) ?? 0) + 1);
    this.clock ??= setInterval(() => this.tick(), 1000 / ticksPerSecond).unref();
    let sent = 0;
    const pull = (stream: ReadableStreamDefaultController<Uint8Array>) => {
      download.idleTicks = 0;
      if (sent >= bytes.length) {
        this.end(download);
        return stream.close();
      }
      stream.enqueue(bytes.subarray(sent, sent + chunkBytes));
      sent += chunkBytes;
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
    if (!this.open.delete(download)) return;
    const others = (this.readersOf.get(download.bytes) ?? 1) - 1;
    if (others > 0) return void this.readersOf.set(download.bytes, others);
    this.readersOf.delete(download.bytes);
    this.heldBytes -= download.bytes.length;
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
