import { times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { syncing } from "../support/syncing";
import { closeTypists, setLive, Typist } from "../support/typist";

test.afterEach(closeTypists);

const passage = "the on-call engineer";
const page = `Page ${passage} and wait for an answer.`;
const billing = `## Billing\n\nInvoices go out monthly.\n\n${page}\n\n`;
const search = `## Search\n\nThe index is rebuilt at night.\n\n${page}\n\n`;
const runbook = `# Runbook\n\n${search}${billing}`;

/** The passage under Billing, whose twin is under Search. */
function rangeIn(body, words = passage) {
  const from = body.indexOf(words, body.indexOf("## Billing"));
  return [from, from + words.length];
}

async function commented(api, body = runbook) {
  const { id, path } = await api.create("documents", { body });
  const made = await api.post(`${path}/comments`, { text: "Who?", version: 1, range: rangeIn(body) });
  expect(made.status).toBe(201);
  const current = async () => (await api.get(path)).body;
  const read = async () => (await api.get(`${path}/comments`)).body.items[0];
  return {
    id,
    path,
    read,
    async save(text) {
      expect((await api.save(path, (await current()).version, { body: text })).status).toBe(200);
    },
    async expectOn(words = passage) {
      const { body, version } = await current();
      expect(await read()).toMatchObject({ range: rangeIn(body, words), version, quote: passage });
    },
    expectGone: async () => expect(await read()).toMatchObject({ range: null, quote: passage, text: "Who?" }),
  };
}

const inBilling = (from, to) => runbook.replace(billing, billing.replace(from, to));

test("a comment follows whole-body writes that move, copy and rewrap its section", async ({ api }) => {
  const { save, expectOn } = await commented(api);
  await save(`# Runbook\n\n${billing}${search}`);
  await expectOn();
  const copied = `# Runbook\n\n${billing.replace("Billing", "Mail")}${search}${billing}`;
  await save(copied);
  await expectOn();
  await save(copied.replaceAll("on-call ", "on-call\n").replaceAll("\n", "\r\n"));
  await expectOn("the on-call\r\nengineer");
});

test("it follows a merge, a partial edit and an accepted suggestion", async ({ api }) => {
  const { path, save, expectOn } = await commented(api);
  await save(`# Runbook\n\n${billing}${search}`);
  const merged = await api.post(`${path}/merge`, { base_version: 1, body: inBilling("on-call", "new on-call") });
  expect(merged.status).toBe(200);
  await expectOn("the new on-call engineer");
  const edits = [{ op: "replace", old: "# Runbook", new: `# Runbook\n\nAsk ${passage} 😀 first.` }];
  const edited = await api.post(`${path}/edits`, { edits });
  expect(edited.status).toBe(200);
  await expectOn("the new on-call engineer");
  const { body, version } = (await api.get(path)).body;
  const suggested = await api.post(`${path}/suggestions`, { base_version: version, body: `Draft.\n\n${body}` });
  expect((await api.post(`${path}/suggestions/${suggested.body.id}/accept`, { version })).status).toBe(200);
  await expectOn("the new on-call engineer");
});

test("it follows a rewording word by word, whether or not anyone looks, or it was made later", async ({ api }) => {
  const [watched, unwatched] = [await commented(api), await commented(api)];
  for (const words of ["the duty engineer", "the duty manager", "our duty manager"]) {
    for (const { save } of [watched, unwatched]) await save(inBilling(passage, words));
    await watched.expectOn(words);
  }
  await unwatched.expectOn("our duty manager");
  const late = await api.post(`${watched.path}/comments`, { text: "Late", version: 1, range: rangeIn(runbook) });
  expect(late.body).toMatchObject({ version: 4, range: (await watched.read()).range });
});

test("a thread whose passage is gone keeps its quote, takes no look-alike, and returns with a restore", async ({
  api,
}) => {
  const { path, save, expectOn, expectGone } = await commented(api);
  await save(inBilling("monthly", "weekly"));
  await save(inBilling(page, ""));
  await expectGone();
  await save(`${inBilling(page, "")}## Mail\n\n${page}\n\nNobody likes to wake ${passage}.\n`);
  await expectGone();
  const restored = await api.post(`${path}/restore`, { from_version: 1 }, ifMatch(4));
  expect(restored.status, restored.text).toBe(200);
  await expectOn();
});

test("it follows typists, a cut and a later paste, and an undo of backspacing", async ({ api }) => {
  const { path, expectOn, expectGone, read } = await commented(api);
  await setLive(api, path);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(api.url, path)];
  const checkpoint = async () => {
    await Promise.all([ada.isStored(), bo.isStored()]);
    const { body } = (await api.post(`${path}/live/checkpoint`)).body;
    await Promise.all([ada.sees(body), bo.sees(body)]);
  };
  ada.type(`\n\n${page}`, { after: "# Runbook" });
  bo.change({ from: rangeIn(bo.body)[0] + 4, insert: "tired " });
  await checkpoint();
  const words = "the tired on-call engineer";
  await expectOn(words);

  const section = ada.body.slice(ada.body.indexOf("## Billing"));
  ada.change({ from: ada.body.indexOf(section), to: ada.body.length });
  await checkpoint();
  await expectGone();
  bo.type(" Mostly.", { after: "at night." });
  await checkpoint();
  ada.change({ from: ada.body.indexOf("## Search"), insert: section });
  await checkpoint();
  await expectOn(words);

  const [from, to] = rangeIn(ada.body, words);
  for (const [start, end] of [
    [to - 9, to],
    [from + 9, to - 9],
    [from, from + 9],
  ]) {
    ada.change({ from: start, to: end });
    await checkpoint();
  }
  expect((await read()).range).toBeNull();
  ada.change({ from, insert: words });
  await checkpoint();
  await expectOn(words);
});

test("a comment is placed from a version too far back to visit all since", async ({ api }) => {
  const { id, path, expectOn, read } = await commented(api);
  const log = `## Log\n\n${times(200, (line) => `Entry ${line} of the log. `).join("")}`;
  for (const first of [1, 301]) {
    const operations = times(300, (at) => {
      const body = `Note ${first + at}.\n\n${billing}${search}${log}`;
      return { op: "update", collection: "documents", id, version: first + at, body };
    });
    expect((await api.post("/batch", { operations })).status).toBe(200);
  }
  await expectOn();
  const late = await api.post(`${path}/comments`, { text: "Late", version: 1, range: rangeIn(runbook) });
  expect(late.body).toMatchObject({ version: 601, range: (await read()).range });
});

test("it follows a file that is edited in a synced folder", async ({ workspace }) => {
  const server = await workspace.serve();
  const { expectOn } = await commented(server.api);
  const { folder, sync } = syncing(workspace, server);
  expect((await sync()).code).toBe(0);
  folder.write({ [folder.paths()[0]]: `${billing.replace("on-call", "senior on-call")}${search}` });
  expect((await sync()).code).toBe(0);
  await expectOn("the senior on-call engineer");
});

test("places are stored behind the saves, only for items that have them, and erased with their item", async ({
  workspace,
}) => {
  const { api } = await workspace.serve();
  const plain = await api.create();
  await api.post(`${plain.path}/comments`, { text: "On the whole page" });
  const { path, save, expectOn } = await commented(api);
  await api.save(plain.path, 1, { body: "Edited" });
  await save(`${billing}${search}`);
  const stored = async () =>
    (await workspace.query("select places from anchors")).map(({ places }) => JSON.parse(places));
  await expect.poll(stored).toMatchObject([[[1, { version: 2, range: rangeIn(billing) }]]]);
  await expectOn();
  await api.delete(path, ifMatch(2));
  expect((await api.delete(`${path}/forever`, ifMatch(3))).status).toBe(200);
  expect(await stored()).toEqual([]);
});
