import { bothCollections, countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

const base = "The plan starts on Monday.\n\nNotes follow below.\n\nThe budget is still open.\n";

async function editedByThem(api, collection = "documents") {
  const { path } = await api.create(collection, { body: base });
  return { path, theirs: (await api.save(path, 1, { title: "Plan", body: base.replace("Monday", "Friday") })).body };
}

for (const collection of bothCollections) {
  test(`${collection}: a clean merge is saved, and a dry run is not`, async ({ api }) => {
    const { path, theirs } = await editedByThem(api, collection);
    const mine = { base_version: 1, body: base.replace("still open", "settled") };
    const merged = { title: "Plan", body: mine.body.replace("Monday", "Friday") };
    expect(await api.post(`${path}/merge?dry_run=true`, mine)).toMatchObject({
      status: 200,
      body: { ...merged, version: 2 },
    });
    await expectUnchanged(api, path, theirs);
    const saved = await api.post(`${path}/merge`, mine);
    expect(saved).toMatchObject({ status: 200, headers: { etag: '"v3"' }, body: merged });
    await expectUnchanged(api, path, saved.body);
  });
}

test("two bullets added at one spot are both saved, the earlier save first", async ({ api }) => {
  const list = "- [ ] Book the hall\n";
  const { path } = await api.create("documents", { body: list });
  await api.save(path, 1, { body: `${list}- [ ] Hire a band\n` });
  await api.post(`${path}/merge`, { base_version: 1, body: "- [x] Book the hall\n- [ ] Pay\n" });
  expect((await api.get(path)).body.body).toBe("- [x] Book the hall\n- [ ] Hire a band\n- [ ] Pay\n");
});

test("overlaps are 409 with each conflict, and nothing is written @next", async ({ api }) => {
  const { path, theirs } = await editedByThem(api);
  const answer = await api.post(`${path}/merge`, {
    base_version: 1,
    title: "Idea",
    body: base.replace("Monday", "Sunday"),
  });
  expectProblem(answer, 409, "conflict");
  const [was, mine, their] = ["Monday", "Sunday", "Friday"].map((day) => expect.stringContaining(day));
  expect(answer.body).toMatchObject({ current_version: 2, current: theirs, deleted: false });
  expect(answer.body.conflicts).toEqual([
    { field: "title", base: "Hello", mine: "Idea", theirs: "Plan" },
    { field: "body", base: was, mine, theirs: their },
  ]);
  await expectUnchanged(api, path, theirs);
});

test("a base that never existed is 400, and so is a mistyped dry_run", async ({ api }) => {
  const { path, theirs } = await editedByThem(api);
  for (const base_version of [0, -1, 3, "1", undefined])
    expectProblem(await api.post(`${path}/merge`, { base_version }), 400);
  for (const flag of ["=1", "=yes", ""])
    expectProblem(await api.post(`${path}/merge?dry_run${flag}`, { base_version: 1 }), 400);
  await expectUnchanged(api, path, theirs);
});

test("a merge never takes an item out of the trash", async ({ api }) => {
  const { path } = await api.create();
  await api.delete(path, ifMatch(1));
  expect(await api.post(`${path}/merge`, { base_version: 1, body: "x" })).toMatchObject({
    status: 409,
    body: { deleted: true },
  });
  expectProblem(await api.post(`${path}/merge`, { base_version: 2, body: "x" }), 404);
  expectProblem(await api.get(path), 404);
});

test("a merged body past the limit is 413", async ({ api }) => {
  const filler = (word) => `${word.repeat(1024 * 1024)}\n\n`;
  const { path } = await api.create("documents", { body: base });
  const theirs = (await api.save(path, 1, { body: filler("abc") + base })).body;
  expectProblem(await api.post(`${path}/merge`, { base_version: 1, body: `${base}\n${filler("xyz")}` }), 413);
  expect((await api.get(path)).body.version).toBe(theirs.version);
});

for (const paragraphs of [32, 1000]) {
  test(`32 merges that race on ${paragraphs} paragraphs all keep their edit`, async ({ shared }) => {
    const apis = [shared.server.api, shared.secondServer.api];
    const body = times(paragraphs, (n) => `Paragraph ${n} is a draft.\n\n`).join("");
    const { path } = await apis[0].create("documents", { body });
    const edit = (text, n) => text.replace(`Paragraph ${n} is a draft`, `Paragraph ${n} is done`);
    const answers = await Promise.all(
      times(32, (n) => apis[n % 2].post(`${path}/merge`, { base_version: 1, body: edit(body, n) })),
    );
    expect(countStatuses(answers)).toEqual({ 200: 32 });
    expect((await apis[0].get(path)).body).toMatchObject({ version: 33, body: times(32, Number).reduce(edit, body) });
  });
}

test("a long merge gets through while others never stop saving, and loses none of their saves @next", async ({
  shared,
}) => {
  const { api, client } = shared.server;
  const body = times(20_000, (n) => `Paragraph ${n} is a draft.\n\n`).join("");
  const { id, path } = await api.create("documents", { title: "0", body });
  let [isMerging, saves] = [true, 0];
  const savers = [client, shared.secondServer.client].map(async ({ documents }) => {
    for (; isMerging; saves++) await documents.update(id, ({ title }) => ({ title: String(Number(title) + 1) }));
  });
  let merged = body;
  for (const n of [1, 9000, 19_000]) {
    const edit = (text) => text.replace(`Paragraph ${n} is a draft`, `Paragraph ${n} is done`);
    expect((await api.post(`${path}/merge`, { base_version: 1, body: edit(body) })).status).toBe(200);
    merged = edit(merged);
  }
  isMerging = false;
  await Promise.all(savers);
  const item = (await api.get(path)).body;
  expect([item.title, item.body === merged]).toEqual([String(saves), true]);
});

test("text in an unknown field is refused, by a merge and by an import", async ({ api }) => {
  const { path, item } = await api.create();
  for (const route of ["merge", "import"]) {
    const answer = await api.post(`${path}/${route}`, { base_version: 1, content: "My text" });
    expect(answer).toMatchObject({ status: 400, body: { errors: [{ field: "content" }] } });
  }
  await expectUnchanged(api, path, item);
});
