import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import { decodeText } from "@/lib/transfer/decode";
import { holdsNul } from "@/lib/transfer/read-markdown";
import { Unreadable } from "@/lib/transfer/unreadable";

const mark = "\uFEFF";

/** A text as it is compared and merged: without what differs from one editor to the next. */
export const plainText = (text: string) => toLineFeeds(text).replace(/^\uFEFF+/, "");

/** `plain` with the line ends and the byte-order mark of `original`. */
export const inStyleOf = (original: string, plain: string) =>
  (original.startsWith(mark) ? mark : "") + withLineEndsOf(original.replace(/^\uFEFF+/, ""), plain);

const multibyte = ["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis"];

function encoderOf(encoding: string): (text: string) => Uint8Array {
  if (encoding === "utf-8") return (text) => Buffer.from(text);
  if (encoding === "utf-16le") return (text) => utf16fromString(text, "uint8-le");
  if (encoding === "utf-16be") return (text) => utf16fromString(text, "uint8-be");
  return multibyte.includes(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/** The standard name of an encoding from before Unicode, or undefined if the label names none. */
export function legacyEncoding(label: string): string | undefined {
  const name = normalizeEncoding(label);
  return name && !/^(utf-|replacement)/.test(name) ? name : undefined;
}

export interface PageFile {
  text: string;
  /** The bytes of this file with another text. */
  withText(text: string): Uint8Array;
}

function decodeLegacy(bytes: Uint8Array, encoding: string | undefined): string {
  if (!encoding) {
    throw new Unreadable(
      "It is not UTF-8 or UTF-16. Save it as UTF-8, or name its encoding, as in --encoding windows-1252.",
    );
  }
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (Buffer.compare(encoderOf(encoding)(text), bytes) === 0) return text;
  } catch {
    // Reported below, like bytes that would not be written back the same.
  }
  throw new Unreadable(`It is not UTF-8, UTF-16 or ${encoding}. Save it as UTF-8.`);
}

function decode(bytes: Uint8Array, legacy: string | undefined) {
  const marked = getBOMEncoding(bytes);
  try {
    return { encoding: marked ?? "utf-8", original: (marked ? mark : "") + decodeText(bytes) };
  } catch (error) {
    if (marked) throw error;
    return { original: decodeLegacy(bytes, legacy), encoding: legacy as string };
  }
}

/** Reads a page as an import does. `legacy` is for one that an import would refuse. */
export function readPage(bytes: Uint8Array, legacy?: string): PageFile {
  const { encoding, original } = decode(bytes, legacy);
  if (original.includes("\0")) throw new Unreadable(holdsNul);
  function withText(text: string) {
    const styled = inStyleOf(original, text);
    try {
      const encoded = encoderOf(encoding)(styled);
      // Some encoders put a likeness in place of a character, and some bytes would next be read as UTF-8.
      if (plainText(decode(encoded, legacy).original) === text) return encoded;
    } catch {
      // Reported below.
    }
    throw new Unreadable(`Keepboth's text has characters that ${encoding} cannot hold. Save the file as UTF-8.`);
  }
  return { text: plainText(original), withText };
}
