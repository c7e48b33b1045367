import fc from "fast-check";
import { expect, test } from "vitest";
import {
  ancestorsOf,
  folderOf,
  hasRoomForNames,
  isInside,
  nameFromTitle,
  nameKey,
  nameOf,
  numberedPath,
  pathFromTitle,
  pathKey,
  pathProblem,
} from ".";

test.each([
  ["Guides/Deploy.MD", "guides/deploy.md"],
  ["Caf\u00e9", "CAFE\u0301"],
  ["Straße", "STRASSE"],
  ["ẞ", "ss"],
  ["ΟΔΟΣ/a", "οδοσ/A"],
  ["한글", "한글".normalize("NFD")],
])("%s and %s are one path", (one, other) => expect(pathKey(one)).toBe(pathKey(other)));

test.each([
  ["resume", "résumé"],
  ["sıra", "sira"],
  ["a／b", "a/b"],
])("%s and %s are two paths", (one, other) => expect(pathKey(one)).not.toBe(pathKey(other)));

test("a path's key is the keys of its parts, and is its own key", () => {
  const property = fc.property(fc.array(fc.string({ unit: "binary" })), (parts) => {
    const key = pathKey(parts.join("/"));
    expect(key).toBe(parts.map(pathKey).join("/"));
    expect(pathKey(key)).toBe(key);
  });
  fc.assert(property, { seed: 1 });
});

test("a path comes apart", () => {
  expect([folderOf("a/b/C.md"), folderOf("C.md"), nameOf("a/b/C.md")]).toEqual(["a/b", "", "C.md"]);
  expect(ancestorsOf("a/b/C.md")).toEqual(["a", "a/b"]);
  expect(["a/C.MD", "a/C.png", "a/.md"].map(nameKey)).toEqual(["c", "c.png", ".md"]);
  expect([isInside("A/b", "a"), isInside("ab/c", "a"), isInside("a", "a")]).toEqual([true, false, false]);
});

test.each(["", "/a", "a/", "a//b", "a/ /b", "..", "a/../b", "./a", "C:/a", "..\\a", "a\n", "a\u0085", "\ud800"])(
  "%j is refused",
  (path) => expect(pathProblem(path)).toMatch(/^A path must .*\.$/),
);

test("the limits are 1,000 bytes and 32 levels", () => {
  for (const path of ["é".repeat(500), `${"a/".repeat(31)}b`, ".github/a..b", "Q: 100%?.md"]) {
    expect(pathProblem(path)).toBeUndefined();
  }
  expect(pathProblem(`${"é".repeat(500)}a`)).toContain("1,000 bytes");
  expect(pathProblem(`${"a/".repeat(32)}b`)).toContain("32 levels");
});

test.each([
  ["Deploy", "Deploy.md"],
  ['CI/CD: "why?"', "CI CD why.md"],
  ["../..", "Untitled.md"],
  [".env", "env.md"],
  ["README.md", "README.md"],
  ["Wait...", "Wait.md"],
  ["con", "con_.md"],
  ["NUL.txt", "NUL_.txt.md"],
  ["Console", "Console.md"],
  ["語".repeat(500), `${"語".repeat(39)}.md`],
])("the title %s gives a name", (title, name) => expect(nameFromTitle(title)).toBe(name));

test("a number goes before the extension", () => {
  const paths = ["a.b/Plan.md", "a.b/Plan", ".env", "v1.2 notes"].map((path) => numberedPath(path, 2));
  expect(paths).toEqual(["a.b/Plan (2).md", "a.b/Plan (2)", ".env (2)", "v1.2 notes (2)"]);
});

test("any title and number give a valid path in a folder that has room", () => {
  const titles = fc.string({ unit: "binary", maxLength: 200, size: "max" });
  const property = fc.property(titles, fc.integer({ min: 850, max: 969 }), fc.maxSafeNat(), (title, length, number) => {
    const folder = "f".repeat(length);
    const path = pathFromTitle(folder, title);
    expect(hasRoomForNames(folder)).toBe(true);
    expect([folderOf(path), pathProblem(path)]).toEqual([folder, undefined]);
    expect(pathProblem(numberedPath(path, number))).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
  expect([hasRoomForNames("f".repeat(970)), hasRoomForNames(`${"a/".repeat(31)}b`)]).toEqual([false, false]);
});
