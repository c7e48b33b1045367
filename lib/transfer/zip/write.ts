import { promisify } from "node:util";
import { constants, crc32, deflateRaw, deflateRawSync } from "node:zlib";

// The container follows PKWARE's APPNOTE. It is ours because a workspace may pass 65,535 items: fflate and client-zip
// then write an invalid zip, and zip.js and zip-stream need most of a gigabyte for 100,000.
const signatures = {
  local: 0x04034b50,
  descriptor: 0x08074b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator64: 0x07064b50,
};

/** A field that holds its largest value says that the real one is in a Zip64 record. */
const [most16, most32] = [0xffff, 0xffffffff];
const [zip64Extra, timeExtra, deflated, sizesFollow, utf8Name] = [1, 0x5455, 8, 1 << 3, 1 << 11];

export interface NewEntry {
  name: string;
  modified: Date;
  /** Text is compressed. What comes in pieces is passed on as it is, since most files are compressed already. */
  content: Uint8Array | AsyncIterable<Uint8Array>;
}

type Field = [bytes: 1 | 2 | 4 | 8, value: number];

function record(...fields: Field[]): Buffer {
  const buffer = Buffer.allocUnsafe(fields.reduce((sum, [bytes]) => sum + bytes, 0));
  let at = 0;
  for (const [bytes, value] of fields) {
    at = bytes === 8 ? buffer.writeBigUInt64LE(BigInt(value), at) : buffer.writeUIntLE(value, at, bytes);
  }
  return buffer;
}

const zip64Version = 45;
const madeOnUnix = (3 << 8) | zip64Version;
const regularFile = 0o100644 * 0x10000;
const chunkBytes = 64 * 1024;

/** A trip to the thread pool costs more than deflating a small text, and a large one would hold up other requests. */
const deflate = (content: Uint8Array) =>
  content.length < chunkBytes ? deflateRawSync(content) : promisify(deflateRaw)(content);

function dosTime(date: Date): number {
  const years = Math.min(Math.max(date.getFullYear() - 1980, 0), 127);
  const day = (years << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return day * 0x10000 + ((date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1));
}

type Sums = [checksum: Field, packed: Field, size: Field];

const sumsOf = (checksum: number, packed: number, size: number): Sums => [
  [4, checksum],
  [4, packed],
  [4, size],
];

function headersOf({ modified, content, ...entry }: NewEntry, offset: number, sums: Sums) {
  const name = Buffer.from(entry.name);
  const isFar = offset >= most32;
  // The DOS time has no zone, and an import compares the times of a file's copies.
  const seconds = Math.min(Math.max(Math.floor(modified.getTime() / 1000), 0), most32);
  const time = record([2, timeExtra], [2, 5], [1, 1], [4, seconds]);
  const extra = isFar ? Buffer.concat([record([2, zip64Extra], [2, 8], [8, offset]), time]) : time;
  const common = record(
    [2, isFar ? zip64Version : 20],
    [2, content instanceof Uint8Array ? utf8Name : utf8Name | sizesFollow],
    [2, deflated],
    [4, dosTime(modified)],
    ...sums,
    [2, name.length],
  );
  const place = record([2, extra.length], [2, 0], [2, 0], [2, 0], [4, regularFile], [4, Math.min(offset, most32)]);
  return {
    local: Buffer.concat([record([4, signatures.local]), common, record([2, time.length]), name, time]),
    central: Buffer.concat([record([4, signatures.central], [2, madeOnUnix]), common, place, name, extra]),
  };
}

/** Yields an entry's bytes, and returns its record for the directory. */
async function* pack(entry: NewEntry, offset: number): AsyncGenerator<Buffer, Buffer> {
  const { content } = entry;
  if (content instanceof Uint8Array) {
    const packed = await deflate(content);
    const { local, central } = headersOf(entry, offset, sumsOf(crc32(content), packed.length, content.length));
    yield Buffer.concat([local, packed]);
    return central;
  }
  yield headersOf(entry, offset, sumsOf(0, 0, 0)).local;
  // Deflate's uncompressed blocks, since Java cannot read a stored entry whose sizes follow it.
  const lastBlock = deflateRawSync("");
  let [checksum, packed, size] = [0, lastBlock.length, 0];
  for await (const piece of content) {
    const blocks = deflateRawSync(piece, { level: 0, finishFlush: constants.Z_FULL_FLUSH });
    [checksum, packed, size] = [crc32(piece, checksum), packed + blocks.length, size + piece.length];
    yield blocks;
  }
  const sums = sumsOf(checksum, packed, size);
  yield Buffer.concat([lastBlock, record([4, signatures.descriptor], ...sums)]);
  return headersOf(entry, offset, sums).central;
}

function endRecords(count: number, start: number, size: number): Buffer {
  const count16 = Math.min(count, most16);
  const place: Field[] = [
    [4, Math.min(size, most32)],
    [4, Math.min(start, most32)],
  ];
  const end = record([4, signatures.end], [4, 0], [2, count16], [2, count16], ...place, [2, 0]);
  if (count < most16 && start + size < most32) return end;
  return Buffer.concat([
    record([4, signatures.end64], [8, 44], [2, madeOnUnix], [2, zip64Version], [8, 0]),
    record([8, count], [8, count], [8, size], [8, start]),
    record([4, signatures.locator64], [4, 0], [8, start + size], [4, 1]),
    end,
  ]);
}

/**
 * Takes an entry only when more output is wanted, and keeps just the directory, about 100 bytes an entry. That comes
 * last, so output that stops early is not a valid zip. `offset` is how many bytes precede the archive in its file.
 */
export async function* writeZip(entries: AsyncIterable<NewEntry> | Iterable<NewEntry>, offset = 0) {
  const directory: Uint8Array[] = [];
  let pending = { bytes: [] as Buffer[], records: [] as Buffer[] };
  let [count, written, sent] = [0, offset, offset];
  const flush = () => {
    const chunk = Buffer.concat(pending.bytes);
    // Copied into memory of its own, since a slice of Node's shared pool would keep the whole pool alive.
    if (pending.records.length > 0) directory.push(new Uint8Array(Buffer.concat(pending.records)));
    [pending, sent] = [{ bytes: [], records: [] }, written];
    return chunk;
  };
  for await (const entry of entries) {
    const pieces = pack(entry, written);
    let piece = await pieces.next();
    for (; !piece.done; piece = await pieces.next()) {
      if (written - sent >= chunkBytes) yield flush();
      pending.bytes.push(piece.value);
      written += piece.value.length;
    }
    pending.records.push(piece.value);
    count++;
  }
  if (count > 0) yield flush();
  yield* directory;
  const size = directory.reduce((sum, part) => sum + part.length, 0);
  yield endRecords(count, written, size);
}
