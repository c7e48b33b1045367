import { limits } from "@/lib/contract/limits";
import { Refusal } from "@/lib/contract/refusal";
import type { UploadBudget } from "./upload-budget";

/** A body up to this size is read at once, outside the upload budget. It is also all that a stranger may send. */
export const smallBodyBytes = 64 * 1024;

const slowestBytesPerSecond = 16 * 1024;

const tooSlow = () =>
  new Refusal("request-timeout", "The request body arrived too slowly, and nothing was written. Send it again.", {
    headers: { connection: "close" },
  });

const cutShort = () => new Refusal("invalid-request", "The request body was cut short.", { members: { errors: [] } });

function within<Result>(milliseconds: number, reading: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(tooSlow()), milliseconds);
    reading.then(resolve, () => reject(cutShort())).finally(() => clearTimeout(timer));
  });
}

/** Reads a request's body when it is first asked for, within the limits on size, time and memory. */
export class RequestBody {
  limit: number = limits.requestBytes;
  private reading: Promise<Uint8Array> | undefined;
  private readonly reservations: (() => void)[] = [];
  private readonly longestPause: number;

  constructor(
    private readonly request: Request,
    private readonly budget: UploadBudget,
    stallSeconds: number,
  ) {
    // Well inside the time after which the server drops a silent connection, so that the caller gets an answer.
    this.longestPause = (stallSeconds * 1000) / 3;
  }

  bytes(): Promise<Uint8Array> {
    this.reading ??= this.read();
    return this.reading;
  }

  /** Call when the request has been answered. */
  release() {
    for (const giveBack of this.reservations) giveBack();
  }

  private async read(): Promise<Uint8Array> {
    const length = this.request.headers.get("content-length");
    const declared = length === null ? undefined : Number(length);
    this.checkSize(declared ?? 0);
    if (declared !== undefined && declared <= smallBodyBytes) {
      return new Uint8Array(await within(this.longestPause, this.request.arrayBuffer()));
    }
    const reader = this.request.body?.getReader();
    return reader ? this.readStream(reader, declared ?? this.limit) : new Uint8Array();
  }

  private async readStream(reader: ReadableStreamDefaultReader<Uint8Array>, mostBytes: number): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    let started = performance.now();
    for (;;) {
      const earned = started + this.longestPause + (size / slowestBytesPerSecond) * 1000 - performance.now();
      const { done, value } = await within(Math.max(0, Math.min(this.longestPause, earned)), reader.read());
      if (done) break;
      size += value.length;
      this.checkSize(size);
      chunks.push(value);
      if (size > smallBodyBytes && this.reservations.length === 0) {
        this.reservations.push(await this.budget.receiving.reserve(mostBytes, this.longestPause * 2));
        started = performance.now();
      }
    }
    if (size > smallBodyBytes) this.reservations.push(await this.budget.handling.reserve(size, this.longestPause * 2));
    return Buffer.concat(chunks);
  }

  private checkSize(size: number) {
    if (size <= this.limit) return;
    const limit = this.limit === smallBodyBytes ? "64 KiB" : "32 MiB";
    throw new Refusal("too-large", `This request may hold at most ${limit}. Send less at a time.`);
  }
}
