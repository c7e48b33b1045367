import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { Unreadable } from "./unreadable";

/** UTF-8, or the UTF-16 that a byte-order mark announces. Any other encoding would be a guess. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable(
      "It is not valid UTF-8 or UTF-16: it is damaged, or in another encoding such as Windows-1252. Save it as UTF-8.",
    );
  }
}
