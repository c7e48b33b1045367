import {
  type Entry,
  ERR_ENCRYPTED,
  ERR_SPLIT_ZIP_FILE,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Reader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Bytes } from "../bytes";
import { importLimits } from "../limits";
import { Unreadable } from "../unreadable";
import { decodeNames, type StoredName, storedNameOf } from "./names";

export interface ZipFile {
  name: string;
  isLink: boolean;
  size: number;
  modified: number;
  /**
   * One at a time, and in the order of the list as far as possible: each step back walks the list anew. With `length`,
   * only that much of its start, which no checksum covers.
   */
  unpack(length?: number): Promise<Uint8Array>;
}

const windowBytes = 256 * 1024;
const mostDamagedFiles = 20;

export const pastZipLimit = (what: string) =>
  new Unreadable(`${what}, which is the limit for a zip. Unpack it and import the folder.`);

const notAZip = "It is not a zip, or it is damaged or incomplete.";
const damagedFile = "Its data in the zip is damaged: it does not match its stated size or checksum.";
const causes = new Map([
  [ERR_ENCRYPTED, "It is protected by a password. Unpack the zip first."],
  [ERR_UNSUPPORTED_COMPRESSION, "It is compressed by a method other than Deflate. Unpack the zip first."],
  [ERR_SPLIT_ZIP_FILE, "It is one part of a split zip. Unpack it first."],
]);

const explained = (error: unknown, otherwise: string) =>
  error instanceof Unreadable ? error : new Unreadable(causes.get((error as Error).message) ?? otherwise);

/** Reads ahead, since entries are mostly small and in order. */
class ReadAhead extends Reader<Bytes> {
  private start = 0;
  private window: Uint8Array = new Uint8Array();

  constructor(private readonly file: Bytes) {
    super(file);
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number) {
    const end = Math.min(start + length, this.size);
    if (end <= start) return new Uint8Array();
    // Only the list of names is read in one piece.
    if (end - start > importLimits.zipDirectoryBytes) throw pastZipLimit("Its list of names is over 128 MiB");
    if (end - start > windowBytes) return this.file.read(start, end);
    if (start < this.start || end > this.start + this.window.length) {
      [this.start, this.window] = [start, await this.file.read(start, Math.min(start + windowBytes, this.size))];
    }
    return this.window.slice(start - this.start, end - this.start);
  }
}

/** Nothing is written to a disk, so a name like `../a.md` does no harm. */
const readerOf = (zip: Bytes) =>
  new ZipReader(new ReadAhead(zip), { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" });

/** The number of entries that a zip states. It fails for a zip that was cut short. */
export async function countEntries(zip: Bytes): Promise<number> {
  let count = 0;
  const onprogress = (_: number, total: number) => {
    count = total;
  };
  await readerOf(zip).getEntriesGenerator({ onprogress }).next();
  return count;
}

async function contentOf(entry: FileEntry, length = entry.uncompressedSize): Promise<Uint8Array> {
  const content = new Uint8Array(length);
  let filled = 0;
  const write = (chunk: Uint8Array) => {
    content.set(chunk.subarray(0, length - filled), filled);
    filled += chunk.length;
    if (filled > length) throw new RangeError("The entry goes on.");
  };
  await entry.getData(new WritableStream({ write })).catch((error) => {
    if (length === entry.uncompressedSize || filled < length) throw error;
  });
  return content;
}

/** Walks the list a second time, because keeping zip.js's entries would take 7 KB each. */
function unpackerOf(zip: Bytes) {
  let entries = readerOf(zip).getEntriesGenerator();
  let [passed, damaged] = [0, 0];
  return async (index: number, length?: number) => {
    if (damaged >= mostDamagedFiles) {
      throw new Unreadable(`It was not unpacked, because ${mostDamagedFiles} files before it in the zip are damaged.`);
    }
    if (index < passed) [entries, passed] = [readerOf(zip).getEntriesGenerator(), 0];
    try {
      let entry: Entry | boolean = false;
      for (; passed <= index; passed++) entry = (await entries.next()).value;
      return await contentOf(entry as FileEntry, length);
    } catch (error) {
      const fault = explained(error, damagedFile);
      if (fault.message === damagedFile) damaged++;
      throw fault;
    }
  };
}

function checkCount(count: number) {
  if (count <= importLimits.zipEntries) return;
  throw pastZipLimit(`It has more than ${importLimits.zipEntries.toLocaleString("en")} entries`);
}

interface ListOptions {
  /** Of the names that are not UTF-8. */
  encoding?: string;
  /** How many entries are counted towards the limit, which a zip shares with those inside it. */
  counted?: { entries: number };
}

/** A zip's files, from its list of names alone. */
export async function listZip(
  zip: Bytes,
  { encoding, counted = { entries: 0 } }: ListOptions = {},
): Promise<ZipFile[]> {
  const unpack = unpackerOf(zip);
  const files: Omit<ZipFile, "name">[] = [];
  const names: StoredName[] = [];
  let [count, packed] = [0, 0];
  try {
    checkCount(counted.entries + (await countEntries(zip)));
    for await (const entry of readerOf(zip).getEntriesGenerator()) {
      const index = count++;
      // Tools without Zip64 let the stated count wrap around.
      checkCount(++counted.entries);
      packed += entry.compressedSize;
      if (entry.directory) continue;
      names.push(storedNameOf(entry));
      files.push({
        isLink: entry.symlink,
        size: entry.uncompressedSize,
        modified: Number(entry.lastModDate),
        unpack: unpack.bind(undefined, index),
      });
    }
  } catch (error) {
    throw explained(error, notAZip);
  }
  // Entries that share their data would let a small file cause any amount of work.
  if (packed > zip.size) throw new Unreadable(notAZip);
  // Only now, since in Shift JIS half of a letter can be a backslash.
  const decoded = decodeNames(names, encoding).map((name) => name.replaceAll("\\", "/"));
  return files
    .map((file, index) => ({ ...file, name: decoded[index] ?? "" }))
    .filter(({ name }) => !name.endsWith("/"));
}
