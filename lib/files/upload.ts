import { createHash, randomUUID } from "node:crypto";
import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { appendChunk, discardUpload, keepContent } from "@/db/queries/contents";

/** The most that an upload or a download holds in memory, and that one commit writes. */
export const chunkBytes = 256 * 1024;

/** A file's bytes as they arrive. They can be read only once. */
export class Upload {
  private readonly id = randomUUID();
  private readonly hasher = createHash("sha256");
  private tail = Buffer.alloc(0);
  private storedBytes = 0;
  private reading: Promise<{ hash: string; size: number }> | undefined;

  constructor(private readonly source: AsyncIterable<Uint8Array>) {}

  /**
   * Stores all but the last chunk, each in a commit of its own, so that other writes go in between. Bytes that are
   * stored already take the same steps, or the time taken would tell that someone's private file holds them.
   */
  receive(database: Database) {
    this.reading ??= this.read((bytes) => {
      const chunk = { content_id: this.id, place: this.storedBytes, bytes };
      this.storedBytes += bytes.length;
      return database.write((tx) => appendChunk(tx, chunk));
    });
    return this.reading;
  }

  /** Reads without storing, unless the bytes have been received. */
  measure() {
    this.reading ??= this.read(async () => {});
    return this.reading;
  }

  /** Call in the transaction that makes a version of what was received. A small file needs no other. */
  async keep(tx: Tx, hash: string) {
    await appendChunk(tx, { content_id: this.id, place: this.storedBytes, bytes: this.tail });
    await keepContent(tx, this.id, hash);
  }

  /** If this fails too, what was stored expires. */
  async discard(database: Database) {
    if (this.storedBytes > 0) await database.write((tx) => discardUpload(tx, this.id)).catch(() => {});
  }

  private async read(store: (bytes: Buffer) => Promise<void>) {
    let pieces: Uint8Array[] = [];
    let [held, size] = [0, 0];
    for await (const piece of this.source) {
      this.hasher.update(piece);
      pieces.push(piece);
      size += piece.length;
      for (held += piece.length; held > chunkBytes; held -= chunkBytes) {
        const joined = Buffer.concat(pieces);
        pieces = [joined.subarray(chunkBytes)];
        await store(joined.subarray(0, chunkBytes));
      }
    }
    this.tail = Buffer.concat(pieces);
    return { hash: this.hasher.digest("hex"), size };
  }
}
