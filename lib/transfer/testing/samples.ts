import fc from "fast-check";
import { zipSync } from "fflate";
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
  ...[
    "---\ntitle: Same\n# A comment\n\nid: intro\n---\n",
    "\ufeff\n--- \r\nversion: 1.10\r\nvisibility: x\r\n...\r\nText",
  ],
  ...["---\n  a: 1\n  b: 2\n---", "---\n{a: 1}\n---\n", "---\ntitle: A: B\n\n \n---\n", "---\rkeepboth_id: 1\r---\r"],
  ...[
    '+++\ntitle = "Same" # why\n[extra]\nid = 3\n+++\nText',
    '+++\nversion = """\ntitle = 2\n"""\n+++',
    "+++\na = b c\n+++\n",
  ],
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

/** A folder of texts or bytes, by their paths in it. */
export function folderSource(name, files) {
  const tops = [...new Set(Object.keys(files).map((path) => path.split("/")[0]))];
  const below = (top) =>
    Object.entries(files).flatMap(([path, text]) =>
      path.startsWith(`${top}/`) ? [[path.slice(top.length + 1), text]] : [],
    );
  const child = (top) =>
    top in files ? fileSource(top, Buffer.from(files[top])) : folderSource(top, Object.fromEntries(below(top)));
  return { name, kind: "folder" as const, list: async () => tops.map(child) };
}

export const zipOf = (files, options = {}) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), options),
  );

/** A zip of one page whose name is these bytes, with nothing to say what they mean. */
export function zipWithRawName(bytes: number[]) {
  const stand = "X".repeat(bytes.length);
  const zip = zipOf({ [`${stand}.md`]: "Text" });
  for (const at of [zip.indexOf(stand), zip.lastIndexOf(stand)]) zip.set(bytes, at);
  return zip;
}
