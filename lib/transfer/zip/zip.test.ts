import { buffer } from "node:stream/consumers";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { findFiles } from "../find-files";
import { bytesOf, fileSource, inMemory, zipOf, zipWithRawName } from "../testing/samples";
import { countEntries, listZip } from "./read";
import { writeZip } from "./write";

const entry = (name, text) => ({ name, modified: new Date(), content: bytesOf(text) });

/** Each file's text, or why there is none. */
async function contents(zip, encoding?) {
  const result = {};
  const textOf = async (file) => Buffer.from(await file.read(0, file.size)).toString();
  for (const file of await findFiles([fileSource("a.zip", zip)], { encoding })) {
    result[file.path] = file.open ? await file.open().then(textOf).catch(String) : file.reason;
  }
  return result;
}

function withDirectoryField(zip, field, value) {
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 4)) {
    zip.writeUInt32LE(value, at + field);
  }
  return zip;
}
const [flagsAndMethod, checksum, packedSize, size] = [8, 16, 20, 24];
const many = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.md`, text]));

let large: Promise<Buffer>;
const largeZip = () =>
  (large ??= buffer(writeZip(Array.from({ length: 66_000 }, (_, i) => entry(`é ${i}.md`, `Text ${i}`)))));

test("more than 65,535 entries are written so that another reader finds them all", async () => {
  const zip = await largeZip();
  expect(await countEntries(inMemory(zip))).toBe(66_000);
  let count = 0;
  const last = unzipSync(zip, { filter: () => ++count === 66_000 });
  expect(last).toEqual({ "é 65999.md": bytesOf("Text 65999") });
});

test("entries on both sides of 4 GiB are found", async () => {
  const offset = 2 ** 32 - 10;
  const tail = await buffer(writeZip([entry("near.md", "Near"), entry("far.md", "Far")], offset));
  const read = async (start, end) =>
    Buffer.concat([
      Buffer.alloc(Math.max(0, Math.min(end, offset) - start)),
      tail.subarray(Math.max(0, start - offset), Math.max(0, end - offset)),
    ]);
  const zip = { size: offset + tail.length, read };
  const [near, far] = await listZip(zip);
  expect([await near.unpack(), await far.unpack()]).toEqual([bytesOf("Near"), bytesOf("Far")]);
});

test("the writer takes entries only as its output is read", async () => {
  let taken = 0;
  function* endless() {
    for (;;) yield entry(`${taken++}.md`, "Text");
  }
  await writeZip(endless()).next();
  expect(taken).toBeLessThan(2000);
});

test("clutter is listed, and names from Windows are read", async () => {
  const names = [
    "A.MD",
    "../up.md",
    "b\\c.txt",
    "cafX.markdown",
    "__MACOSX/._A.MD",
    ".git/x.md",
    "i.png",
    "in.zip",
    "folder/",
  ];
  const zip = zipOf(Object.fromEntries(names.map((name) => [name, "Text"])));
  zip[zip.lastIndexOf("cafX") + 3] = 0x82;
  expect(await contents(zip, "cp437")).toEqual({
    "a.zip/A.MD": "Text",
    "a.zip/../up.md": "Text",
    "a.zip/b/c.txt": "Text",
    "a.zip/café.markdown": "Text",
    "a.zip/__MACOSX/._A.MD": "A system file.",
    "a.zip/.git/x.md": expect.stringContaining("Hidden"),
    "a.zip/i.png": "Text",
    "a.zip/in.zip": "Text",
  });
});

test.each([
  ["is not one", () => bytesOf("Text"), /not a zip/],
  ["is cut short", () => zipOf(many(3, "Text")).subarray(0, -30), /incomplete/],
  ["unpacks to too much", () => withDirectoryField(zipOf(many(300, "Text")), size, 4e6), /more than 1 GiB/],
  [
    "has files far larger than itself",
    () => withDirectoryField(zipOf({ "a.png": "", "b.png": "" }), size, 1e9),
    /20 times/,
  ],
  ["has entries that share data", () => withDirectoryField(zipOf(many(9, "Text")), packedSize, 200), /damaged/],
])("a zip that %s is refused whole", async (_, make, cause) => {
  expect(await contents(make())).toEqual({ "a.zip": expect.stringMatching(cause) });
});

test("too many entries are refused by the stated count, before the list is walked", async () => {
  const zip = Buffer.from(await largeZip());
  for (const field of [24, 32]) zip.writeBigUInt64LE(200_001n, zip.lastIndexOf("PK\x06\x06") + field);
  expect(await contents(zip)).toEqual({ "a.zip": expect.stringContaining("more than 200,000 entries") });
});

test.each([
  ["understates its size", size, 5000, /stated size/],
  ["overstates its size", size, 2e6, /stated size/],
  ["has a wrong checksum", checksum, 1, /checksum/],
  ["is encrypted", flagsAndMethod, 0x80001, /password/],
  ["is packed with bzip2", flagsAndMethod, 0xc0000, /other than Deflate/],
])("an entry that %s is named with the cause", async (_, field, value, cause) => {
  const zip = withDirectoryField(zipOf({ "a.md": "x".repeat(1e6) }), field, value);
  // The file's own header repeats the directory's fields, two bytes earlier.
  zip.writeUInt32LE(value, field - 2);
  expect(await contents(zip)).toEqual({ "a.zip/a.md": expect.stringMatching(cause) });
});

test("a zip full of false sizes is given up early", async () => {
  const found = await contents(withDirectoryField(zipOf(many(30, "x".repeat(1e5))), size, 10));
  expect(found["a.zip/29.md"]).toMatch(/was not unpacked/);
});

test("names that are not UTF-8 are not guessed, and are read in the encoding that is named", async () => {
  // The second byte is a backslash, and the fourth too.
  const zip = zipWithRawName([0x95, 0x5c, 0x83, 0x5c]);
  expect(await contents(zip)).toEqual({ "a.zip": expect.stringContaining("not in UTF-8") });
  expect(await contents(zip, "euc-jp")).toEqual({ "a.zip": expect.stringContaining("not valid in euc-jp") });
  expect(await contents(zip, "shift_jis")).toEqual({ "a.zip/表ソ.md": "Text" });
  expect(await contents(zipWithRawName([0xe8, 0xa1, 0xa8]), "shift_jis")).toEqual({ "a.zip/表.md": "Text" });
});

test("a zip in a zip is opened, one deep and within the limits of the outer one", async () => {
  const inner = zipOf({ "b.md": "Text", "deeper.zip": zipOf({ "c.md": "Text" }) });
  expect(Object.keys(await contents(zipOf({ "1.zip": inner })))).toEqual([
    "a.zip/1.zip/b.md",
    "a.zip/1.zip/deeper.zip",
  ]);
  const half = withDirectoryField(zipOf({ "b.md": "Text" }), size, 6e8);
  expect((await contents(zipOf({ "1.zip": half, "2.zip": half })))["a.zip/2.zip"]).toMatch(/more than 1 GiB/);
});

test("content that comes in pieces is written as it comes, and both readers agree on it", async () => {
  const piece = Buffer.alloc(100_000, "piece");
  let taken = 0;
  async function* pieces(count) {
    for (taken = 0; taken < count; taken++) yield piece;
  }
  const streamed = (name, count) => ({ name, modified: new Date(0), content: pieces(count) });
  await writeZip([streamed("long.bin", 1000)]).next();
  expect(taken).toBeLessThan(3);
  const zip = await buffer(writeZip([streamed("a.bin", 3), streamed("empty", 0), entry("b.md", "Text")]));
  const whole = piece.toString().repeat(3);
  expect(await contents(zip)).toEqual({ "a.zip/a.bin": whole, "a.zip/empty": "", "a.zip/b.md": "Text" });
  expect(Buffer.from(unzipSync(zip)["a.bin"]).toString()).toBe(whole);
});
