import fc from "fast-check";
import { title as titleSchema } from "../../contract/fields";

export const awkwardTitles = [
  ...["Two\nlines", "a\r\n---\r\nb", "key: value", "- [x] {y} #z", "true", "1.10", "~", "'single' \"double\" \\"],
  ...["🎉 Party 👩‍💻", "CON", "nul.txt", "Same", "Same", "SAME", "é", "e\u0301", "../../up", "C:\\drive", ".hidden"],
  ...[" padded ", "\ufeffmark", "\u0085\u2028\x7f\x1b", "\u202egpj.exe", "~$lock", "語".repeat(500), "???"],
];

export const awkwardBodies = [
  ...["", "\n", "no last line end", "a\r\nb\r\n", "mixed\r\nends\nhere\r", "\ufeffmarked", "\n\n  indented"],
  ...["---\ntitle: Inner\ntags: [a]\n---\nText\n", "---\n\nA rule first\n\n---\n", "---", "# Another heading\n"],
  "---\ntitle: X\nworkspace: w\ncollection: articles\nid: 1\nversion: 1\n---\nAn export inside an export",
];

const anyText = (samples) =>
  fc
    .array(fc.oneof(fc.constantFrom(...samples), fc.string({ unit: "binary" }), fc.string()), { maxLength: 3 })
    .map((parts) => parts.join("").replaceAll("\0", ""));
export const anyTitle = anyText(awkwardTitles).filter((title) => titleSchema.safeParse(title).success);
export const anyBody = anyText(awkwardBodies);

export const bytesOf = (text, encoding: BufferEncoding = "utf8") => new Uint8Array(Buffer.from(text, encoding));

export const inMemory = (bytes) => ({
  size: bytes.length,
  read: async (start, end) => new Uint8Array(bytes.subarray(start, end)),
});

export const fileSource = (name, bytes) => ({ name, kind: "file" as const, open: async () => inMemory(bytes) });
