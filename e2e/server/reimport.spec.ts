import { randomUUID } from "node:crypto";
import { importFiles } from "../../lib/transfer/import";
import { isSuccess } from "../../lib/transfer/report";
import { bytesOf, fileSource } from "../../lib/transfer/testing/samples";
import { expect, test } from "../support/fixtures";

const body = "First paragraph.\n\nSecond paragraph.\n\nThird paragraph.";

async function exportedItem(client, text = body) {
  const item = await client.articles.create({ title: "Plan", body: text });
  return { item, file: await client.articles.export(item.id), current: () => client.articles.get(item.id) };
}

async function outcomesOf(client, ...texts) {
  const sources = texts.map((text) => fileSource("Plan.md", bytesOf(text)));
  const { files } = await importFiles(client, sources, { to: randomUUID() });
  return files.map(({ kind, reason }) => reason ?? kind);
}

test("edits in the file and in the workspace both survive, and a second import writes nothing", async ({ client }) => {
  const { item, file, current } = await exportedItem(client);
  await client.articles.save(item, { body: body.replace("Third", "Last") });
  const edited = file.replace("First", "Opening").replace("Plan", "Plan: Q3");
  expect(await outcomesOf(client, edited, edited)).toEqual(["updated", "unchanged"]);
  const merged = body.replace("Third", "Last").replace("First", "Opening");
  expect(await current()).toMatchObject({ version: 3, title: "Plan: Q3", body: merged });
});

for (const [name, stored] of Object.entries({ LF: body, CRLF: body.replaceAll("\n", "\r\n"), mixed: `A\r\n${body}` })) {
  test(`what an editor does unasked is no edit to a body with ${name} line ends`, async ({ client }) => {
    const { item, file, current } = await exportedItem(client, stored);
    await client.articles.save(item, { title: "Moved on" });
    const crlf = file.replace(/\r?\n/g, "\r\n");
    const saves = [file, `\ufeff${file}`, crlf, file.replaceAll("\r", ""), `${file}\n`];
    expect(await outcomesOf(client, ...saves)).toEqual(saves.map(() => "unchanged"));
    expect(await current()).toMatchObject({ version: 2, body: stored });

    expect(await outcomesOf(client, crlf.replace("Second", "Middle"))).toEqual(["updated"]);
    expect(await current()).toMatchObject({ title: "Moved on", body: stored.replace("Second", "Middle") });
  });
}

test("a last line end that an editor dropped is no edit", async ({ client }) => {
  const { file } = await exportedItem(client, `${body}\n`);
  expect(await outcomesOf(client, file.trimEnd())).toEqual(["unchanged"]);
});

test("the body's own front matter merges back, from this release's file and from the first's", async ({ client }) => {
  const own = `---\nid: intro # the address\nversion:   1.10\n---\n${body}`;
  const { item, file, current } = await exportedItem(client, own);
  const { workspace } = await client.accounts.session();
  const released = `---\ntitle: Plan\nworkspace: ${workspace}\ncollection: articles\nid: ${item.id}\nversion: 2\n---\n`;
  await client.articles.save(item, {});
  expect(await outcomesOf(client, file, released + own)).toEqual(["unchanged", "unchanged"]);
  const edits = [file.replace("1.10", "1.11"), released + own.replace("Third", "Last")];
  expect(await outcomesOf(client, ...edits)).toEqual(["updated", "updated"]);
  expect(await current()).toMatchObject({ title: "Plan", body: own.replace("1.10", "1.11").replace("Third", "Last") });
});

test("an overlap or an unknown version is reported and not written, and the rest go on", async ({ client }) => {
  const { item, file, current } = await exportedItem(client);
  const theirs = await client.articles.save(item, { body: body.replace("Second", "Theirs") });
  const files = [file.replace("Second", "Mine"), file.replace("version: 1", "version: 9"), "# New"];
  expect(await outcomesOf(client, ...files)).toEqual([
    expect.stringContaining("overlap"),
    expect.stringContaining("a version that its article does not have"),
    "created",
  ]);
  expect(await current()).toEqual(theirs);
});

test("a trashed or erased item is reported, and its file can be imported as a new one", async ({ client }) => {
  const { item, file } = await exportedItem(client);
  const trashed = await client.articles.trash(item);
  expect(await outcomesOf(client, `${file} More.`)).toEqual([expect.stringContaining("in the trash")]);
  await client.articles.deleteForever(trashed);
  expect(await outcomesOf(client, file)).toEqual([expect.stringContaining("deleted forever")]);
  expect(await outcomesOf(client, file.replace(/workspace: .*/, "workspace: none"))).toEqual(["created"]);
  expect(await client.articles.get(item.id + 1)).toMatchObject({ title: "Plan", body });
});

test("a stopped import reports exactly what it made, and the next makes only the rest", async ({ workspace }) => {
  const { client } = await workspace.serve();
  const stop = new AbortController();
  const sources = Array.from({ length: 700 }, (_, i) => fileSource(`${i}.md`, bytesOf("Text")));
  const onProgress = ({ done }) => done > 0 && stop.abort();
  const { files, stopped } = await importFiles(client, sources, { signal: stop.signal, onProgress });
  expect([stopped, files.length]).toEqual(["The import was stopped.", 700]);
  expect(files.filter(({ kind }) => kind === "created")).toHaveLength(200);
  expect(await workspace.query("select id from items")).toHaveLength(200);

  const again = await Promise.all([importFiles(client, sources), importFiles(client, sources.slice(190, 210))]);
  expect(again.map(isSuccess)).toEqual([true, true]);
  expect(await workspace.query("select id from items")).toHaveLength(700);
});

test("after a restore, a file merges only if its version is in the backup", async ({ workspace }) => {
  const before = await workspace.serve();
  const { item, file } = await exportedItem(before.client);
  await workspace.run(["backup", "b.db"]);
  const second = await before.client.articles.save(item, {});
  const sameText = await before.client.articles.export(item.id);
  await before.client.articles.save(second, { body: "Lost" });
  const lost = [await before.client.articles.export(item.id), (await exportedItem(before.client)).file];
  await before.stop();
  await workspace.run(["restore", "b.db"]);

  const { client } = await workspace.serve();
  expect(await outcomesOf(client, sameText, ...lost, file.replace("First", "Opening"))).toEqual([
    "unchanged",
    expect.stringContaining("after a restore from backup"),
    expect.stringContaining("newer than a restored backup"),
    "updated",
  ]);
  expect((await client.articles.get(item.id)).body).toBe(body.replace("First", "Opening"));
});
