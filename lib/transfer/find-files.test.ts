import { expect, test } from "vitest";
import { findFiles, isFound } from "./find-files";
import { manifestName, writeManifest } from "./manifest";
import { fileSource, folderSource, zipOf } from "./testing/samples";

const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, "Text"]));
const under = (top, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`${top}/${name}`, text]));
const found = async (sources, options?) => (await findFiles(sources, options)).filter(isFound);
const targets = async (sources, options?) => (await found(sources, options)).map(({ target }) => target).sort();

const tree = filesNamed("a.md", "b/c.png", ".obsidian/app.json");
const forms = {
  "a folder": (files) => folderSource("notes", files),
  "a zip of the folder": (files) => fileSource("other.zip", zipOf({ ...under("notes", files), "__MACOSX/._x": "" })),
  "a zip of its contents": (files) => fileSource("in/notes.zip", zipOf(under(".", files))),
  "a zip of such a zip": (files) => fileSource("notes.zip", zipOf({ "Part-1.zip": zipOf(files) })),
};

test.each(Object.entries(forms))("%s lands under its name, or where it is sent", async (_, make) => {
  expect(await targets([make(tree)])).toEqual(["notes/a.md", "notes/b/c.png"]);
  expect(await targets([make(tree)], { to: "x/y" })).toEqual(["x/y/a.md", "x/y/b/c.png"]);
  expect(await targets([make(tree)], { to: "" })).toEqual(["a.md", "b/c.png"]);
  const several = [make(tree), fileSource("in/d.md", "")];
  expect(await targets(several, { to: "x" })).toEqual(["x/d.md", "x/notes/a.md", "x/notes/b/c.png"]);
});

test.each(Object.entries(forms))("an export as %s lands at the top, under its true names", async (_, make) => {
  const entries = [
    { name: "b/What_.md", kind: "page", path: "b/What?" },
    { name: "raw.md", kind: "file" },
  ];
  const files = { ...filesNamed("b/What_.md", "raw.md"), [manifestName]: writeManifest(entries) };
  expect(await found([make(files)])).toMatchObject([
    { target: "b/What?", isPage: true },
    { target: "raw.md", isPage: false },
  ]);
  const damaged = await findFiles([make({ ...files, [manifestName]: "{" })]);
  expect(damaged).toMatchObject([{ kind: "failed", reason: expect.stringContaining("damaged") }]);
});

test("a zip beside other files is kept, and only one at the top is opened too", async () => {
  const inner = zipOf(filesNamed("in.md"));
  const files = { "a.md": "", "old.zip": inner, "b/attached.zip": inner, "photos.zip": zipOf(filesNamed("p.png")) };
  expect(await targets([folderSource("n", files)], { to: "" })).toEqual([...Object.keys(files), "old/in.md"].sort());
});

test("names that clash or break the rules all get a path, the same in any order", async () => {
  const names = ["A.md", "a.md", "a (2).md", "é.md", "e\u0301.md", "B", "b/c.md", "../up.md", "tab\t.md", "tab_.md"];
  names.push(`${"deep/".repeat(40)}d.md`, `${"語".repeat(400)}.md`);
  const placed = async (names) => {
    const files = await found([fileSource("z.zip", zipOf(filesNamed(...names)))], { to: "" });
    return Object.fromEntries(files.map(({ wanted, target, note }) => [wanted, note ? target : "as it is"]));
  };
  const paths = await placed(names);
  expect(await placed(names.toReversed())).toEqual(paths);
  expect(names.map((name) => paths[name])).toEqual([
    ...["as it is", "a (3).md", "as it is", "é (2).md", "as it is", "B (2)", "as it is", "_/up.md", "tab_ (2).md"],
    ...["as it is", `${"deep/".repeat(31)}d.md`, `${"語".repeat(79)}.md`],
  ]);
});
