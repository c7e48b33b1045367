import crc32 from "crc-32";
import { Inflate } from "fflate";
import { Unreadable } from "../unreadable";
import { type Bytes, viewOf, type ZipEntry } from "./directory";
import { methods, signatures } from "./format";

const localHeaderBytes = 30;
const windowBytes = 256 * 1024;
/** Deflate expands about 1,000 times at most, so an entry that understates its size is caught within 4 MiB. */
const stepBytes = 4096;
const mostDamagedEntries = 20;

const damaged = () => new Unreadable("Its data in the zip is damaged: it does not match its stated size or checksum.");

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const content = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    content.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += stepBytes) {
      inflater.push(packed.subarray(at, at + stepBytes), at + stepBytes >= packed.length);
    }
  } catch {
    // Bad data, or more of it than `content` has room for.
    throw damaged();
  }
  return content.subarray(0, filled);
}

/** Unpacks entries of one zip, never to more than the size that each states. */
export class Unpacker {
  private window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };
  private damagedEntries = 0;

  constructor(private readonly zip: Bytes) {}

  async unpack(entry: ZipEntry): Promise<Uint8Array> {
    if (entry.encrypted) throw new Unreadable("It is protected by a password. Unpack the zip first.");
    if (entry.method !== methods.stored && entry.method !== methods.deflated) {
      throw new Unreadable(`It is compressed with method ${entry.method}, not Deflate. Unpack the zip first.`);
    }
    if (this.damagedEntries >= mostDamagedEntries) {
      throw new Unreadable(
        `It was not unpacked, because ${mostDamagedEntries} files before it in the zip are damaged.`,
      );
    }
    try {
      return await this.contentOf(entry);
    } catch (error) {
      this.damagedEntries++;
      throw error;
    }
  }

  private async contentOf({ offset, method, size, packedSize, crc }: ZipEntry) {
    const header = viewOf(await this.read(offset, localHeaderBytes));
    if (header.getUint32(0, true) !== signatures.local || packedSize > 2 * size + 1024) throw damaged();
    const start = offset + localHeaderBytes + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = await this.read(start, packedSize);
    const content = method === methods.stored ? packed : inflate(packed, size);
    if (content.length !== size || crc32.buf(content) >>> 0 !== crc) throw damaged();
    return content;
  }

  /** Reads ahead, since entries are mostly small and in order. */
  private async read(start: number, length: number): Promise<Uint8Array> {
    const end = start + length;
    if (end > this.zip.size) throw damaged();
    if (start < this.window.start || end > this.window.start + this.window.bytes.length) {
      const ahead = Math.min(this.zip.size, Math.max(end, start + windowBytes));
      this.window = { start, bytes: await this.zip.read(start, ahead) };
    }
    return this.window.bytes.subarray(start - this.window.start, end - this.window.start);
  }
}
