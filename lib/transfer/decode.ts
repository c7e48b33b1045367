import { Unreadable } from "./unreadable";

function encodingOf([first, second]: Uint8Array) {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** UTF-8, or the UTF-16 that a byte-order mark announces. Any other encoding would be a guess. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const cause =
      encoding === "utf-8" ? "UTF-8: it is in another encoding, such as Windows-1252, or is not text" : "UTF-16";
    throw new Unreadable(`It is not valid ${cause}. Save it as UTF-8.`);
  }
  if (!text.includes("\0")) return text;
  throw new Unreadable(
    "It holds NUL characters: it is UTF-32, UTF-16 without a byte-order mark, or not text. Save it as UTF-8.",
  );
}
