import { importLimits } from "../limits";
import { Unreadable } from "../unreadable";
import { extras, flags, most32, signatures } from "./format";

/** A file that can be read in parts, so that a large zip is never in memory whole. */
export interface Bytes {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface ZipEntry {
  name: string;
  kind: "file" | "folder" | "link";
  encrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

const damaged = () => new Unreadable("It is not a zip, or it is damaged or incomplete.");

/** Where the list of entries is, by the records at the end of the file. Only a complete zip has them. */
export async function findDirectory(zip: Bytes) {
  const [endBytes, longestComment, locatorBytes, end64Bytes] = [22, 0xffff, 20, 56];
  const tail = viewOf(await zip.read(Math.max(0, zip.size - endBytes - longestComment - locatorBytes), zip.size));
  let at = tail.byteLength - endBytes;
  while (at >= 0 && tail.getUint32(at, true) !== signatures.end) at--;
  if (at < 0) throw damaged();
  if (at < locatorBytes || tail.getUint32(at - locatorBytes, true) !== signatures.locator64) {
    if (tail.getUint16(at + 4, true) !== 0) throw new Unreadable("It is one part of a split zip. Unpack it first.");
    const [size, start] = [tail.getUint32(at + 12, true), tail.getUint32(at + 16, true)];
    return { count: tail.getUint16(at + 10, true), size, start };
  }
  const place = uint64(tail, at - locatorBytes + 8);
  if (place + end64Bytes > zip.size) throw damaged();
  const end = viewOf(await zip.read(place, place + end64Bytes));
  if (end.getUint32(0, true) !== signatures.end64) throw damaged();
  return { count: uint64(end, 32), size: uint64(end, 40), start: uint64(end, 48) };
}

function findExtra(fields: Uint8Array, wanted: number): Uint8Array | undefined {
  const view = viewOf(fields);
  for (let at = 0; at + 4 <= fields.length; ) {
    const end = at + 4 + view.getUint16(at + 2, true);
    if (view.getUint16(at, true) === wanted) return fields.subarray(at + 4, end);
    at = end;
  }
  return undefined;
}

const utf8 = new TextDecoder();
const codePage437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** macOS writes UTF-8 without saying so, and Windows Explorer writes the format's own default, code page 437. */
function nameOf(bytes: Uint8Array, extra: Uint8Array): string {
  const name = utf8.decode(findExtra(extra, extras.unicodePath)?.subarray(5) ?? bytes);
  if (!name.includes("\ufffd")) return name;
  return Array.from(bytes, (byte) => codePage437[byte - 128] ?? String.fromCharCode(byte)).join("");
}

function entryAt(directory: Uint8Array, view: DataView, at: number): [entry: ZipEntry, next: number] {
  if (view.getUint32(at, true) !== signatures.central) throw damaged();
  const nameEnd = at + 46 + view.getUint16(at + 28, true);
  const extraEnd = nameEnd + view.getUint16(at + 30, true);
  const extra = directory.subarray(nameEnd, extraEnd);
  const name = nameOf(directory.subarray(at + 46, nameEnd), extra).replaceAll("\\", "/");
  let wideFields = 0;
  const wide = (field: number) => {
    const value = view.getUint32(at + field, true);
    const zip64 = value === most32 && findExtra(extra, extras.zip64);
    return zip64 ? uint64(viewOf(zip64), 8 * wideFields++) : value;
  };
  const isLink = view.getUint16(at + 40, true) >> 12 === 0o12;
  const entry: ZipEntry = {
    name,
    kind: name.endsWith("/") ? "folder" : isLink ? "link" : "file",
    encrypted: Boolean(view.getUint16(at + 8, true) & flags.encrypted),
    method: view.getUint16(at + 10, true),
    crc: view.getUint32(at + 16, true),
    size: wide(24),
    packedSize: wide(20),
    offset: wide(42),
  };
  return [entry, extraEnd + view.getUint16(at + 32, true)];
}

export const pastZipLimit = (what: string) =>
  new Unreadable(`${what}, which is the limit for a zip. Unpack it and import the folder.`);

const tooMany = () => pastZipLimit(`It has more than ${importLimits.zipEntries.toLocaleString("en")} entries`);

export async function listZip(zip: Bytes): Promise<ZipEntry[]> {
  const { count, size, start } = await findDirectory(zip);
  if (count > importLimits.zipEntries) throw tooMany();
  if (start + size > zip.size) throw damaged();
  if (size > importLimits.zipDirectoryBytes) throw pastZipLimit("Its list of names is over 128 MiB");
  const directory = await zip.read(start, start + size);
  const view = viewOf(directory);
  const entries: ZipEntry[] = [];
  try {
    // By size and not by count, which tools without Zip64 let wrap around.
    for (let at = 0; at < size; ) {
      const [entry, next] = entryAt(directory, view, at);
      if (entries.push(entry) > importLimits.zipEntries) throw tooMany();
      at = next;
    }
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
  // Entries that share their data would let a small file cause any amount of work.
  const packed = entries.reduce((sum, entry) => sum + entry.packedSize, 0);
  if (entries.length < count || packed > start) throw damaged();
  return entries;
}
