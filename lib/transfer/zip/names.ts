import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import type { Entry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { Unreadable } from "../unreadable";

/** A name that is not UTF-8, for a person to try encodings on. */
export interface NameSample {
  bytes?: Uint8Array;
  asDos: string;
}

/** The names in a zip are in an encoding that it does not state, and that nobody has named or that does not fit. */
export class UnknownEncoding extends Unreadable {
  constructor(
    message: string,
    readonly sample: NameSample,
  ) {
    super(message);
  }
}

/** Code page 437 is the zip format's own default, which zip.js decodes and the Encoding Standard lacks. */
const isDos = (encoding: string) => /^(?:cp|ibm)-?437$/i.test(encoding);

const codePages = new Map(Object.entries({ cp932: "shift_jis", cp936: "gbk", cp949: "euc-kr", cp950: "big5" }));

const decoderOf = (encoding: string) =>
  new TextDecoder(codePages.get(encoding.toLowerCase()) ?? encoding, { fatal: true });

export function isEncoding(encoding: string): boolean {
  try {
    return isDos(encoding) || !decoderOf(encoding).encoding.startsWith("utf-16");
  } catch {
    return false;
  }
}

export interface StoredName {
  /** As zip.js reads it: as UTF-8 where it is that, else as code page 437. */
  text: string;
  /** Kept where the zip leaves their meaning open. */
  bytes?: Uint8Array;
  isUtf8: boolean;
}

export function storedNameOf(entry: Entry): StoredName {
  const { filename: text, rawFilename } = entry;
  if (entry.extraFieldUnicodePath?.valid) return { text, isUtf8: true };
  // As code page 437, a control character would turn into a symbol.
  if (rawFilename.every((byte) => byte < 0x80)) return { text: String.fromCharCode(...rawFilename), isUtf8: true };
  // Some tools set the flag for UTF-8 whatever they write.
  const isUtf8 = String(new TextEncoder().encode(text)) === String(Uint8Array.from(rawFilename));
  return { text, isUtf8, bytes: isUtf8 && entry.bitFlag?.languageEncodingFlag ? undefined : rawFilename.slice() };
}

/** One name that is not UTF-8 puts all in doubt that the zip does not mark, since some may be valid UTF-8 by chance. */
export function decodeNames(names: StoredName[], encoding?: string): string[] {
  const unread = names.find(({ isUtf8 }) => !isUtf8);
  if (!unread) return names.map(({ text }) => text);
  const sample = { bytes: unread.bytes, asDos: unread.text };
  if (!encoding)
    throw new UnknownEncoding("Its file names are not in UTF-8, and it does not say what they are in.", sample);
  if (isDos(encoding)) return names.map(({ text }) => text);
  try {
    const decoder = decoderOf(encoding);
    return names.map(({ text, bytes }) => (bytes ? decoder.decode(bytes) : text));
  } catch {
    throw new UnknownEncoding(`Its file names are not valid in ${encoding}.`, sample);
  }
}
