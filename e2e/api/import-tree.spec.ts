import { randomUUID } from "node:crypto";
import { createClient } from "../../lib/client";
import { importFiles } from "../../lib/transfer/import";
import { bytesOf, fileSource, folderSource, inMemory, zipOf } from "../../lib/transfer/testing/samples";
import { exportedIn } from "../support/files";
import { expect, test } from "../support/fixtures";
import { startTeam } from "../support/team";

/** Imports a folder, and gives each file's result by its name in the folder. */
async function imported(client, folder, files) {
  const report = await importFiles(client, [folderSource(folder, files)]);
  expect([report.stopped, report.unchecked]).toEqual([undefined, undefined]);
  return Object.fromEntries(report.files.map((file) => [file.path.slice(folder.length + 1), file]));
}

const left = (cause) => ({ kind: "failed", reason: expect.stringContaining(cause) });

test("a second import makes nothing and overwrites nothing, wherever things have moved", async ({ client }) => {
  const top = randomUUID();
  const files = {
    "same.md": "---\ncreated: 2019-10-20\nupdated: 2020-01-05\n---\n# Same\n",
    ...Object.fromEntries(
      ["edited.md", "moved.md", "changed.md", "moved.png", "changed.png"].map((name) => [name, name]),
    ),
  };
  const first = await imported(client, top, files);
  const itemAt = (name) => client.documents.get(first[name].item.id);
  expect(await itemAt("same.md")).toMatchObject({
    title: "Same",
    path: `${top}/same.md`,
    body: files["same.md"],
    created_at: "2019-10-20T00:00:00.000Z",
    updated_at: "2020-01-05T00:00:00.000Z",
  });
  await client.documents.save(await itemAt("edited.md"), { body: "Ours" });
  await client.documents.save(await itemAt("moved.md"), { path: `${top}/away/page.md` });
  await client.files.move(await client.files.head(`${top}/moved.png`), `${top}/away/picture.png`);
  // A name that only followed a title does not stand in the way of a file.
  await client.documents.save(await client.documents.create({ title: "new", folder: top }), { title: "Renamed" });

  expect(await imported(client, top, { ...files, "changed.md": "Other", "changed.png": "Other" })).toMatchObject({
    "same.md": { kind: "unchanged", title: "Same" },
    "edited.md": { kind: "unchanged", note: expect.stringContaining("edited in Keepboth") },
    "moved.md": { kind: "unchanged", storedAt: `${top}/away/page.md` },
    "moved.png": { kind: "unchanged", storedAt: `${top}/away/picture.png` },
    "changed.md": left("A different page"),
    "changed.png": left("A different file"),
  });
  expect(await imported(client, top, { "moved.md": "Other", "new.md": "Text" })).toMatchObject({
    "moved.md": left("was moved"),
    "new.md": { kind: "created" },
  });
  expect(await client.folders.get(top)).toMatchObject({ items: 6, files: 2 });
  expect([(await itemAt("edited.md")).body, (await itemAt("changed.md")).body]).toEqual(["Ours", "changed.md"]);
  expect(await new Response((await client.files.get(`${top}/changed.png`)).body).text()).toBe("changed.png");
});

test("a picture that only private pages use stays theirs, and no private path is located", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const clientOf = async (person) => createClient({ url: server.url, token: (await person.newToken()).token });
  const [owner, other] = [await clientOf(await invite("Owner")), await clientOf(admin)];
  const secret = "---\nvisibility: private\ncover: '[[cover.png]]'\n---\n";
  const pictures = ["own.png", "cover.png", "deep/wiki.png", "both.png", "unused.png", "lost.png", "team/own.png"];
  const files = {
    "private.md": `${secret}![](own.png) ![[wiki.png]] <img src="both.png">`,
    "team/page.md": "![](../both.png) ![](own.png) ![](later.png)",
    "unreadable.md": Buffer.from(`${secret}Café ![](lost.png)`, "latin1"),
    ...Object.fromEntries(pictures.map((name) => [name, name])),
  };
  const results = await imported(owner, "in", files);
  expect(results["lost.png"]).toMatchObject(left("private page"));
  const seenBy = async (client) =>
    (await client.locate(pictures.map((name) => `in/${name}`))).flat().map(({ path }) => path.slice(3));
  expect(await seenBy(owner)).toEqual(pictures.filter((name) => name !== "lost.png"));
  expect(await seenBy(other)).toEqual(["both.png", "unused.png", "team/own.png"]);

  const page = results["team/page.md"].item;
  await owner.documents.share(page.id, await owner.documents.sharing(page.id), { visibility: "private" });
  expect((await imported(owner, "in", { ...files, "team/later.png": "" }))["team/later.png"].kind).toBe("created");
  expect(await other.locate(["in/team/later.png", "in/team/page.md", "in/private.md"])).toEqual([[], [], []]);

  const { id } = results["private.md"].item;
  await owner.documents.save(await owner.documents.get(id), { path: "Opened.md" });
  await owner.documents.share(id, await owner.documents.sharing(id), { visibility: "team" });
  expect(await owner.locate(["IN/private.md"])).toMatchObject([[{ id, path: "Opened.md", moved: true }]]);
  expect(await other.locate(["in/private.md"])).toEqual([[]]);
});

test("missing links are reported, and an export's links work on disk after a move", async ({ workspace }) => {
  const { api, client } = await workspace.serve();
  const body = "---\ntags: [a]\n---\n[b](b.md) ![](p.png)\n\n[gone](gone.md) ![](gone.png) ![[Lost]]\n";
  const first = await imported(client, "in", { "a.md": body, "b.md": "[[a]]", "p.png": "Bytes" });
  expect(first["b.md"].missing).toBeUndefined();
  expect(first["a.md"].missing.toSorted((a, b) => (a.target < b.target ? -1 : 1))).toEqual([
    { target: "[[Lost]]", isPicture: false },
    { target: "gone.md", isPicture: false },
    { target: "gone.png", isPicture: true },
  ]);
  const { id } = first["a.md"].item;
  const moved = await client.documents.save(await client.documents.get(id), { path: "out/a.md" });

  const zip = (await api.get("/export")).bytes;
  const text = Buffer.from(exportedIn(zip)["out/a.md"]).toString();
  expect(text).toContain("[b](../in/b.md) ![](../in/p.png)");
  // By now, an export would spell them otherwise again.
  await client.folders.move(await client.folders.get("in"), "elsewhere");
  const { files } = await importFiles(client, [fileSource("all.zip", zip)]);
  expect(files.map(({ kind }) => kind)).toEqual(["unchanged", "unchanged", "unchanged"]);
  expect(await client.documents.get(id)).toEqual(moved);
  const edited = await imported(client, "out", { "a.md": `${text}\nMore.\n` });
  expect([edited["a.md"].kind, edited["a.md"].missing.length]).toEqual(["updated", 3]);
  expect((await client.documents.get(id)).body).toBe(`${body}\nMore.\n`);
});

test("a link that an export respelled neither overlaps with a newer edit nor changes its target", async ({
  client,
}) => {
  const top = randomUUID();
  const plan = await client.documents.create({ title: "Plan", path: `${top}/a.md` });
  const page = await client.documents.create({ title: "Page", folder: top, body: "one\n\nsee [x](a.md) here\n" });
  const moved = await client.documents.save(plan, { path: `${top}/b.md` });
  const file = await client.documents.export(page.id);
  expect(file).toContain("[x](b.md)");
  await client.documents.save(moved, { path: `${top}/c.md` });
  await client.documents.create({ title: "Another", path: `${top}/b.md` });
  await client.documents.save(page, { body: page.body.replace("a.md", "a.md#top") });

  for (const [round, word] of ["ONE", "uno"].entries()) {
    const saved = { ...inMemory(bytesOf(file.replace("\none\n", `\n${word}\n`))), modified: (round + 1) * 60_000 };
    const { files } = await importFiles(client, [{ name: "Page.md", kind: "file", open: async () => saved }]);
    expect(files.map(({ kind, reason }) => reason ?? kind)).toEqual(["updated"]);
    expect((await client.documents.get(page.id)).body).toBe(`${word}\n\nsee [x](a.md#top) here\n`);
  }
  expect(await client.documents.links(page.id)).toMatchObject([{ to: { id: plan.id } }]);
});

test("a page that cannot be read and may be private leaves no picture to the team but the team's", async ({
  client,
}) => {
  const page = (visibility, mebibytes = 0) =>
    `---\nvisibility: ${visibility}\n---\n${"x".repeat(mebibytes * 2 ** 20)}\n\n![](own.png) ![](both.png) Intact`;
  const others = { "team.md": "![](both.png)", "own.png": "Own", "both.png": "Both" };
  const zipped = (text) => fileSource("in.zip", zipOf({ "page.md": text, ...others }));
  const damaged = Buffer.from(zipOf({ "page.md": page("private"), ...others }, { level: 0 }));
  damaged.write("Broken", damaged.indexOf("Intact"));
  for (const [source, isKept] of [
    [folderSource("in", { "page.md": page("private", 6), ...others }), true],
    [folderSource("in", { "page.md": page("private", 12), ...others }), true],
    [folderSource("in", { "page.md": Buffer.from(page("private").replace("own", "öwn"), "latin1"), ...others }), true],
    [zipped(page("private", 12)), true],
    [fileSource("in.zip", damaged), true],
    [zipped(page("team", 12)), false],
  ]) {
    const to = randomUUID();
    const { files } = await importFiles(client, [source], { to });
    const failures = files.filter(({ kind }) => kind === "failed").map(({ path }) => path.split("/").at(-1));
    expect(failures.toSorted()).toEqual(isKept ? ["own.png", "page.md"] : ["page.md"]);
    const stored = await client.locate([`${to}/own.png`, `${to}/both.png`]);
    expect(stored.map(({ length }) => length)).toEqual([isKept ? 0 : 1, 1]);
  }
});
