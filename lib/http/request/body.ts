import { limits } from "@/lib/contract/limits";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import { Upload } from "@/lib/files/upload";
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
  private upload: Upload | undefined;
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

  /** The body as a file, which is never held whole. */
  file(): Upload {
    this.limit = limits.fileBytes;
    this.checkSize(this.declaredSize ?? 0);
    for (const name of ["content-range", "content-encoding"]) {
      const value = this.request.headers.get(name) ?? "identity";
      // Storing a part, or packed bytes, in the file's place would spoil it.
      if (value !== "identity") throw invalidField(name, "must be left out: send the whole file as it is");
    }
    this.upload ??= new Upload(this.pieces());
    return this.upload;
  }

  /** Call when the request has been answered. */
  release() {
    for (const giveBack of this.reservations) giveBack();
  }

  private get declaredSize() {
    const length = this.request.headers.get("content-length");
    return length === null ? undefined : Number(length);
  }

  private async read(): Promise<Uint8Array> {
    const declared = this.declaredSize;
    this.checkSize(declared ?? 0);
    if (declared !== undefined && declared <= smallBodyBytes) {
      return new Uint8Array(await within(this.longestPause, this.request.arrayBuffer()));
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const piece of this.pieces()) {
      size += piece.length;
      chunks.push(piece);
      if (size > smallBodyBytes && this.reservations.length === 0) {
        this.reservations.push(await this.budget.receiving.reserve(declared ?? this.limit, this.longestPause * 2));
      }
    }
    if (size > smallBodyBytes) this.reservations.push(await this.budget.handling.reserve(size, this.longestPause * 2));
    return Buffer.concat(chunks);
  }

  /** Only the time spent waiting for the sender counts against it. */
  private async *pieces(): AsyncGenerator<Uint8Array> {
    const reader = this.request.body?.getReader();
    let [size, waited] = [0, 0];
    while (reader) {
      const asked = performance.now();
      const earned = this.longestPause + (size / slowestBytesPerSecond) * 1000 - waited;
      const { done, value } = await within(Math.max(0, Math.min(this.longestPause, earned)), reader.read());
      if (done) break;
      waited += performance.now() - asked;
      size += value.length;
      this.checkSize(size);
      yield value;
    }
    if (size < (this.declaredSize ?? 0)) throw cutShort();
  }

  private checkSize(size: number) {
    if (size <= this.limit) return;
    if (this.limit === limits.fileBytes) throw new Refusal("too-large", "A file may hold at most 100 MiB.");
    const limit = this.limit === smallBodyBytes ? "64 KiB" : "32 MiB";
    throw new Refusal("too-large", `This request may hold at most ${limit}. Send less at a time.`);
  }
}
