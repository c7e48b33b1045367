import fc from "fast-check";
import { expect, test } from "vitest";
import { whyUnholdable } from "./disk/confine";
import { refuseMassDeletion } from "./plan/deletions";
import { followFiles } from "./plan/follow-files";
import { readPage } from "./text/encoding";
import { refuseConflictMarkers } from "./text/refusals";

test("a page's bytes come back from its text, whatever its encoding and line ends", () => {
  const text = fc.array(fc.constantFrom("a", "é", "語", "😀", " ", "\n", "\r\n", "\r")).map((parts) => parts.join(""));
  const encode = fc.constantFrom(
    (one) => Buffer.from(one),
    (one) => Buffer.from(`\uFEFF${one}`),
    (one) => Buffer.from(`\uFEFF${one}`, "utf16le"),
    (one) => Buffer.from(`\uFEFF${one}`, "utf16le").swap16(),
  );
  const comesBack = (one, toBytes) => {
    const page = readPage(toBytes(one));
    expect(Buffer.from(page.withText(page.text))).toEqual(toBytes(one));
  };
  fc.assert(fc.property(text, encode, comesBack), { seed: 1 });
});

test("an older encoding is written back, and never with a likeness of a character", () => {
  const page = readPage(Uint8Array.of(0x93, 0xfa), "shift_jis");
  expect([page.text, [...page.withText("日本")]]).toEqual(["日", [0x93, 0xfa, 0x96, 0x7b]]);
  for (const text of ["日é", "日¥"]) expect(() => page.withText(text)).toThrow("cannot hold");
});

/** Where each of the old files has gone. A text stands for its own hash. */
function followed(before, after) {
  const filesOf = (texts) =>
    Object.entries(texts).map(([path, hash]) => ({
      path,
      hash,
      ref: path.endsWith(".png") ? "files/1" : "documents/1",
    }));
  const texts = { synced: ({ hash }) => hash, local: ({ hash }) => hash };
  const found = followFiles(filesOf(before), new Map(filesOf(after).map((file) => [file.path, file])), texts);
  return Object.fromEntries([...found].map(([pair, file]) => [pair.path, file.path]));
}

test.each([
  ["a copy of a page that is then edited", { a: "1 2" }, { a: "1 2 3", b: "1 2" }, { a: "a" }],
  ["the same with a picture", { "a.png": "1" }, { "a.png": "2", "b.png": "1" }, { "a.png": "a.png" }],
  ["a rename, and a new page under the old name", { a: "1" }, { a: "2", b: "1" }, { a: "b" }],
  ["a swap with edits", { a: "1 2", b: "4 5" }, { a: "4 5 6", b: "1 2 3" }, { a: "b", b: "a" }],
  ["a file moved over another", { a: "1", b: "2" }, { b: "1" }, { b: "b" }],
  ["a chain of renames", { a: "1", b: "2" }, { b: "1", c: "2" }, { a: "b", b: "c" }],
  [
    "equal files in a moved folder",
    { "x/a": "1", "x/b": "1" },
    { "y/a": "1", "y/b": "1" },
    { "x/a": "y/a", "x/b": "y/b" },
  ],
  ["a new case with a new text", { a: "1" }, { A: "2" }, { a: "A" }],
  ["a rename with an edit", { a: "we launch in May" }, { b: "we launch in June", c: "we do not" }, { a: "b" }],
  ["the same in Japanese", { a: "五月に発売します" }, { b: "六月に発売します" }, { a: "b" }],
  ["an unrelated new file", { a: "we launch in May" }, { b: "the budget is small" }, {}],
])("files are followed through %s", (_, before, after, expected) => {
  expect(followed(before, after)).toEqual(expected);
});

test("deletions are too many by number or by share, and add up", () => {
  const some = (count) => Array(count).fill({ kind: "delete-there", pair: { path: "a.md" } });
  const refusing = (count, of, earlier) => () => refuseMassDeletion(some(count), of, some(earlier));
  for (const [count, of, earlier = 0] of [
    [1, 1],
    [4, 5],
    [5, 20],
    [100, 10_000],
  ])
    refusing(count, of, earlier)();
  for (const [count, of, earlier = 0] of [
    [2, 2],
    [5, 19],
    [101, 10_000],
    [1, 8, 4],
  ]) {
    expect(refusing(count, of, earlier)).toThrow("--allow-deletions");
  }
});

test("only new conflict markers are refused", () => {
  const marked = "One\n<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> other\n";
  expect(() => refuseConflictMarkers(marked)).toThrow("Line 2");
  refuseConflictMarkers(`${marked}More`, marked);
  expect(() => refuseConflictMarkers(marked + marked, marked, marked)).toThrow("Line 8");
  refuseConflictMarkers("Heading\n=======\n\n<<<<<<<<<< arrows");
});

test("a name is refused only where the disk cannot hold it", () => {
  for (const path of ["Why?.md", "a/con.md", "a./b.md", "a.md:stream"]) {
    expect([whyUnholdable(path, "linux"), whyUnholdable(path, "win32")]).toEqual([undefined, expect.any(String)]);
  }
});
