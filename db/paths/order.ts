import { createHash } from "node:crypto";
import { pathKey } from "@/lib/paths";

// Texts whose byte order is the tree's order, so that both databases list a folder straight from an index.

const plainLetters: Record<string, string> = { æ: "ae", đ: "d", ð: "d", ı: "i", ł: "l", ø: "o", œ: "oe", þ: "th" };

/** Its length comes first, so that 10 follows 9. */
function numberOrder(digits: string) {
  const number = digits.replace(/^0+(?=.)/, "");
  return number.length < 9 ? number.length + number : `9${String(number.length).padStart(4, "0")}${number}`;
}

const encoder = new TextEncoder();

/** Accents are ignored, and punctuation comes before digits and letters. */
function wordOrder(key: string, bytes: number) {
  const words = key
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[æđðıłøœþ]/g, (letter) => plainLetters[letter] ?? letter)
    .replace(/[^a-z\d\u{80}-\u{10fffe}]+/gu, " ")
    .replace(/\d+/g, numberOrder);
  const cut = words.length * 3 > bytes ? encoder.encodeInto(words, new Uint8Array(bytes)).read : words.length;
  return `${words.slice(0, cut)}\x01`;
}

/** Keeps apart what sorts alike. */
const digest = (text: string, length: number) => createHash("sha256").update(text).digest("base64url").slice(0, length);

/** Each level ends in a slash. Deep ones sort by less of their name, since PostgreSQL indexes at most 2,700 bytes. */
export function folderOrder(folder: string): string {
  const keys = folder === "" ? [] : pathKey(folder).split("/");
  return keys.map((key, level) => `${wordOrder(key, level < 6 ? 160 : 30)}${digest(key, 16)}/`).join("");
}

/** Above the order of all that is in a folder or below it, and at or below that of whatever follows. */
export const pastFolder = (order: string) => (order === "" ? "\u{10ffff}" : `${order.slice(0, -1)}0`);

/** The extension counts last, so that `Plan.md` comes before `Plan (2).md`. */
export function nameOrder(name: string): string {
  const key = pathKey(name);
  const [, stem = "", extension = ""] = /^(.*?)(\.[a-z][a-z\d]{0,9})?$/s.exec(key) ?? [];
  return wordOrder(stem, 240) + wordOrder(extension, 12) + digest(key, 6);
}

/** One reader can see two things at one path, and a page of the tree may end between them. */
export const entryOrder = (name: string, holder: string) => nameOrder(name) + digest(holder, 6);
