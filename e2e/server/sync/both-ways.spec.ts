import { statSync, utimesSync } from "node:fs";
import { expect, test } from "../../support/fixtures";
import { inStep, plan, replacing, syncing, textsOf } from "../../support/syncing";
import { closeTypists, setLive, Typist } from "../../support/typist";
import { syncInSteps } from "./steps";

const start = ({ workspace, server }, to: string) => ({ ...syncing(workspace, server, { to }), client: server.client });

const encodings = {
  "crlf.md": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "mixed.md": (text) => Buffer.from(text.replace("\n", "\r\n").trimEnd()),
  "marked.md": (text) => Buffer.from(`\uFEFF${text}`),
  "little.txt": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "big.md": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "western.md": (text) => Buffer.from(text, "latin1"),
};

test("files keep their bytes, in every encoding, and a second run writes nothing", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "bytes");
  const text = `${plan}\nCafé.\n`;
  for (const [name, encode] of Object.entries(encodings)) folder.write({ [name]: encode(text) });
  expect(await sync()).toMatchObject({ code: 1, stderr: expect.stringMatching(/western.md\n.*--encoding/) });
  expect(await sync("--encoding", "windows-1252")).toMatchObject(inStep);

  const stamps = () => folder.paths().map((path) => statSync(folder.at(path)).ctimeMs);
  const [before, { next }] = [stamps(), await client.changes({ cursor: "now" })];
  expect(await sync()).toMatchObject({ ...inStep, stdout: "In step: 6 files.\n" });
  expect([stamps(), await client.changes({ cursor: next })]).toEqual([before, { items: [], next }]);

  for (const [name, encode] of Object.entries(encodings)) {
    const { id, title, body } = await item(name);
    expect([title, body.trimEnd()]).toEqual(["Plan", text.trimEnd()]);
    await client.documents.update(id, replacing("May", "März"));
    folder.write({ [name]: encode(text.replace("Anna", "Zoë")) });
  }
  expect(await sync()).toMatchObject(inStep);
  const merged = text.replace("May", "März").replace("Anna", "Zoë");
  for (const [name, encode] of Object.entries(encodings)) expect(folder.bytes(name), name).toEqual(encode(merged));

  await client.documents.update((await item("western.md")).id, replacing("März", "五月"));
  expect(await sync()).toMatchObject({ code: 1, stderr: expect.stringContaining("windows-1252 cannot hold") });
  expect(folder.bytes("western.md")).toEqual(encodings["western.md"](merged));
});

test("pages, articles and pictures go both ways, and a title from the browser stays", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "kinds");
  const page = await client.documents.create({ title: "Notes", folder: "kinds", body: "# Notes\r\n\r\nOne\r\n" });
  const article = await client.articles.create({ title: "News", folder: "kinds", body: "Today" });
  const picture = await client.files.put("kinds/pictures/a.png", Buffer.from("first"));
  folder.write({ "plan.md": plan, "b.png": "mine" });
  expect(await sync("--dry-run")).toMatchObject({ ...inStep, stdout: expect.stringContaining("2 sent, 3 received") });
  expect([folder.paths(), folder.has(".keepboth")]).toEqual([["b.png", "plan.md"], false]);
  expect(await sync()).toMatchObject(inStep);
  expect(folder.texts()).toEqual(await textsOf(client, "kinds"));
  expect(statSync(folder.at("News.md")).mode).toBe(statSync(folder.at("plan.md")).mode);

  await client.documents.save(await item("plan.md"), { title: "Chosen" });
  await client.files.put(picture.path, Buffer.from("second"), { replaces: picture });
  folder.edit("plan.md", "# Plan", "# Scheme");
  folder.edit("Notes.md", "# Notes", "# Minutes");
  folder.write({ "News.md": "Tomorrow", "b.png": "ours" });
  expect(await sync("--message", "From the laptop")).toMatchObject(inStep);
  expect(folder.paths()).toEqual(["News.md", "Notes.md", "b.png", "pictures/a.png", "plan.md"]);
  expect(await textsOf(client, "kinds")).toEqual({ ...folder.texts(), "pictures/a.png": "second", "b.png": "ours" });
  expect(await item("plan.md")).toMatchObject({ title: "Chosen" });
  expect(await item("Notes.md")).toMatchObject({ id: page.id, title: "Minutes" });
  expect(await client.articles.version(article.id, 2)).toMatchObject({ body: "Tomorrow", message: "From the laptop" });
});

test("an edit of the same size and time is seen", async ({ shared }) => {
  const { folder, sync, item } = start(shared, "tick");
  for (const month of ["May", "Jun"]) {
    folder.write({ "plan.md": month });
    utimesSync(folder.at("plan.md"), 1e9, 1e9);
    await sync();
    expect((await item("plan.md")).body).toBe(month);
  }
});

test("a rename keeps the item and meets the other side's edit", async ({ shared }) => {
  const { folder, sync, item, client, remote } = start(shared, "renames");
  const names = ["plan.md", "there.md", "a.md", "b.md", "c.md", "d.md", "case.md", "caf\u00e9.md", "out.md", "x.md"];
  folder.write({
    ...Object.fromEntries(names.map((name) => [name, `${name}\n\nOne\n\nTwo\n`])),
    "plan.md": plan,
    "p.png": "p",
  });
  await sync();
  const was = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await item(name)])));

  folder.move("plan.md", "new/launch.md");
  folder.edit("new/launch.md", "May", "June");
  await client.documents.update(was["plan.md"].id, replacing("small", "large"));
  await client.documents.save(was["there.md"], { path: remote("far/away.md") });
  folder.edit("there.md", "One", "Uno");
  folder.write({ "a.md": folder.read("b.md"), "b.md": folder.read("a.md") });
  const aside = await client.documents.save(was["c.md"], { path: remote("aside.md") });
  await client.documents.save(was["d.md"], { path: remote("c.md") });
  await client.documents.save(aside, { path: remote("d.md") });
  folder.move("case.md", "Case.md");
  folder.move("caf\u00e9.md", "cafe\u0301.md");
  await client.documents.save(was["out.md"], { path: "renamed-out.md" });
  folder.edit("out.md", "Two", "Dos");
  folder.move("x.md", "y");
  folder.move("y", "x.md/inner.md");
  folder.move("p.png", "q.png");
  expect(await sync()).toMatchObject(inStep);

  const now = {
    "new/launch.md": "plan.md",
    "far/away.md": "there.md",
    "a.md": "b.md",
    "b.md": "a.md",
    "c.md": "d.md",
    "d.md": "c.md",
    "Case.md": "case.md",
    "x.md/inner.md": "x.md",
  };
  for (const [path, old] of Object.entries(now)) {
    expect(await item(path)).toMatchObject({ id: was[old].id, path: remote(path), body: folder.read(path) });
  }
  expect(folder.paths()).toEqual([...Object.keys(now), "cafe\u0301.md", "q.png"].sort());
  expect(folder.read("new/launch.md")).toBe(plan.replace("May", "June").replace("small", "large"));
  expect(folder.read("far/away.md")).toContain("Uno");
  expect((await item("caf\u00e9.md")).version).toBe(1);
  expect((await client.documents.get(was["out.md"].id)).body).toContain("Dos");
  expect((await client.files.versions(remote("q.png")).page()).items).toEqual(
    (await client.files.versions(remote("p.png")).page()).items,
  );
});

test("a deletion goes to the trash, never beats an edit, and is undone when the file comes back", async ({
  shared,
}) => {
  const { folder, sync, item, client } = start(shared, "deletions");
  const names = ["here.md", "there.md", "edited-here.md", "edited-there.md"];
  folder.write(Object.fromEntries(names.map((name) => [name, name])));
  await sync();
  const [here, there, editedHere, editedThere] = await Promise.all(names.map((name) => item(name)));
  folder.remove("here.md");
  await client.documents.trash(there);
  folder.write({ "edited-here.md": "mine" });
  await client.documents.trash(editedHere);
  folder.remove("edited-there.md");
  await client.documents.save(editedThere, { body: "theirs" });
  expect(await sync()).toMatchObject(inStep);
  const left = { "edited-here.md": "mine", "edited-there.md": "theirs" };
  expect([folder.texts(), await textsOf(client, "deletions")]).toEqual([left, left]);
  expect((await item("edited-here.md")).id).toBe(editedHere.id);
  expect(await client.documents.version(here.id, 2)).toMatchObject({ action: "trashed" });

  folder.write({ "here.md": "here.md" });
  expect(await sync()).toMatchObject(inStep);
  expect((await item("here.md")).id).toBe(here.id);
});

test("an overlap changes neither side and exits 1 until it is settled, and the rest goes on", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "overlaps");
  folder.write({ "a.md": plan, "b.md": plan, "c.png": "base" });
  await sync();
  const mine = plan.replace("May", "June").replace("Anna", "Ben");
  const theirs = plan.replace("May", "July").replace("small", "large");
  for (const name of ["a.md", "b.md"]) await client.documents.save(await item(name), { body: theirs });
  await client.files.put("overlaps/c.png", Buffer.from("theirs"), {
    replaces: await client.files.head("overlaps/c.png"),
  });
  folder.write({ "a.md": mine, "b.md": mine, "c.png": "mine", "other.md": "Other" });

  for (const _ of [1, 2]) {
    const { code, stderr } = await sync();
    expect([code, stderr]).toEqual([1, expect.stringMatching(/a\.md\n.*\n +Line 3\n.*June.*\n.*July/)]);
    expect(stderr).toContain("--keep-mine overlaps/a.md");
  }
  expect(await textsOf(client, "overlaps")).toEqual({
    "a.md": theirs,
    "b.md": theirs,
    "c.png": "theirs",
    "other.md": "Other",
  });
  expect([folder.read("a.md"), folder.read(".keepboth/theirs/a.md")]).toEqual([mine, theirs]);

  folder.edit("a.md", "We launch in June.", "<<<<<<< HEAD\nJune\n=======\nJuly\n>>>>>>> theirs");
  expect((await sync("--keep-mine", "a.md")).stderr).toContain("is a conflict marker");
  expect((await item("a.md")).body).toBe(theirs);

  folder.write({ "a.md": mine });
  await client.documents.update((await item("a.md")).id, replacing("# Plan", "# Later"));
  const { stdout, ...settled } = await sync("--keep-mine", "overlaps/a.md", "--keep-theirs", "overlaps");
  expect(settled).toMatchObject(inStep);
  expect(folder.texts()).toEqual({
    "a.md": mine.replace("small", "large").replace("# Plan", "# Later"),
    "b.md": theirs.replace("Anna", "Ben"),
    "c.png": "theirs",
    "other.md": "Other",
  });
  expect(await textsOf(client, "overlaps")).toEqual(folder.texts());
  expect(folder.read(/kept as (\S+b\.md)/.exec(stdout)[1])).toBe(mine);
  expect(folder.has(".keepboth/theirs")).toBe(false);
});

test("an imported folder pairs up with no state, and what differs is reported", async ({ shared }) => {
  const { workspace, server } = shared;
  const { folder, sync, client } = start(shared, "imported");
  folder.write({ "a.md": `\uFEFF${plan.replaceAll("\n", "\r\n")}`, "b.md": plan, "pictures/c.png": "c" });
  await workspace.run(["import", "imported", "--url", server.url]);
  folder.edit("b.md", "May", "June");
  const [files, { next }] = [folder.texts(), await client.changes({ cursor: "now" })];

  const atTop = await workspace.run(["sync", "imported", "--url", server.url]);
  expect(atTop).toMatchObject({ code: 1, stderr: expect.stringContaining('--to "imported"') });
  expect(await sync()).toMatchObject({
    code: 1,
    stdout: "1 file needs you.\n",
    stderr: expect.stringMatching(/b\.md\n.*\n.*line 3/),
  });
  expect([folder.texts(), await client.changes({ cursor: next })]).toEqual([files, { items: [], next }]);
  expect(await sync("--keep-mine", "b.md")).toMatchObject(inStep);
  expect((await textsOf(client, "imported"))["b.md"]).toContain("June");
});

test("an edit and a rename reach a page while someone types in it", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "live");
  folder.write({ "plan.md": plan });
  await sync();
  const { id } = await item("plan.md");
  await setLive(shared.server.api, `/documents/${id}`);
  const typist = await Typist.join(shared.server.url, `/documents/${id}`);
  const typing = setInterval(() => typist.type("!", { after: "work" }), 20);
  folder.edit("plan.md", "May", "June");
  folder.move("plan.md", "launch.md");
  const run = await sync().finally(() => clearInterval(typing));
  await typist.isStored().finally(closeTypists);
  expect(run).toMatchObject(inStep);
  const page = await client.documents.checkpoint(id);
  expect(page.body).toContain("work!");
  expect([page.path, page.body.replace(/!+/, "")]).toEqual(["live/launch.md", plan.replace("May", "June")]);
});

test("a deletion does not beat typing that has no version yet", async ({ shared }) => {
  const { folder, item, client } = start(shared, "typed-in");
  const sync = (onSend?) => syncInSteps(shared.server.url, folder.root, { to: "typed-in" }, undefined, onSend);
  folder.write({ "plan.md": plan });
  await sync();
  const { id } = await item("plan.md");
  await setLive(shared.server.api, `/documents/${id}`);
  const typist = await Typist.join(shared.server.url, `/documents/${id}`);
  folder.remove("plan.md");
  const { problems } = await sync(() => typist.type("!", { after: "work" }).isStored()).finally(closeTypists);
  const typed = plan.replace("work", "work!");
  expect([problems, folder.read("plan.md"), (await client.documents.get(id)).body]).toEqual([[], typed, typed]);
});
