import { ConflictError, EditConflictError } from "../../lib/client";
import { bothCollections, countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch, rawRequest } from "../support/http";
import { closeTypists, setLive, Typist } from "../support/typist";

const guide = "# Guide\n\n## Größe\n\nSmall.\n\n## Log\n\n- started\n\n## Log\n\nOld.\n";
const append = (text, section?) => ({ op: "append", text, section });

/** Long enough to be read on another thread. */
const filler = times(300, (line) => `Paragraph ${line} of the filler, which says little.\n\n`).join("");

test.afterEach(closeTypists);

for (const collection of bothCollections) {
  test(`${collection}: the outline names sections, which are read and edited alone @next`, async ({ api, client }) => {
    const items = client[collection];
    const { id, path } = await api.create(collection, { body: filler + guide });
    expect(await items.outline(id)).toEqual({
      version: 1,
      sections: [
        { id: "guide", level: 1, title: "Guide" },
        { id: "größe", level: 2, title: "Größe" },
        { id: "log", level: 2, title: "Log" },
        { id: "log-1", level: 2, title: "Log" },
      ],
    });
    expect(await items.section(id, "größe")).toEqual({ version: 1, text: "## Größe\n\nSmall.\n\n" });
    for (const section of ["none", "%00", "a%2Fb"]) expectProblem(await api.get(`${path}/sections/${section}`), 404);

    const edits = [
      append("- built", "log"),
      { op: "replace", old: "Old", new: "Older" },
      { op: "replace-section", section: "größe", text: "## Size\n\nLarge." },
    ];
    const saved = await items.edit(id, { edits, base_version: 1, message: "Three at once" });
    const { body, ...summary } = await items.get(id);
    expect(saved).toEqual(summary);
    expect(body).toBe(`${filler}# Guide\n\n## Size\n\nLarge.\n\n## Log\n\n- started\n- built\n\n## Log\n\nOlder.\n`);
    expect(await items.version(id, 2)).toMatchObject({ action: "edited", message: "Three at once" });
  });
}

test("a refused edit writes none of the others, and says what to do in few bytes", async ({ api, client }) => {
  const { id, path, item } = await api.create("documents", { body: filler + guide });
  const send = (edit, fields = {}) => api.post(`${path}/edits`, { edits: [append("Lost"), edit], ...fields });
  for (const [old, occurrences] of [
    ["## Log", 2],
    ["Absent", 0],
  ]) {
    const answer = await send({ op: "replace", old, new: "" });
    expectProblem(answer, 409, "conflict");
    expect(answer.body).toMatchObject({
      index: 1,
      occurrences,
      detail: expect.stringContaining(`${occurrences} times`),
    });
    expect(answer.bytes.length).toBeLessThan(500);
  }
  const missing = await send(append("x", "none".repeat(1000)));
  expectProblem(missing, 404);
  expect([missing.body.errors[0].field, missing.bytes.length < 1000]).toEqual(["edits.1.section", true]);

  const section = { op: "replace-section", section: "log", text: "" };
  for (const base_version of [undefined, 0, 2]) expectProblem(await send(section, { base_version }), 400);
  for (const edit of [
    { op: "prepend" },
    append(""),
    append("x", ""),
    append("\0"),
    { op: "append", text: "x", sectoin: "log" },
    { op: "replace", old: "Old" },
    { op: "replace", old: "", new: "x" },
  ]) {
    expectProblem(await send(edit), 400);
  }
  for (const edits of [undefined, [], times(101, () => append("x"))]) expectProblem(await send({}, { edits }), 400);
  expectProblem(await api.post(`${path}/edits`, { edits: [append("x")] }, ifMatch(2)), 412);
  const error = await client.documents.edit(id, { edits: [{ op: "replace", old: "Log", new: "" }] }).catch((e) => e);
  expect([error instanceof EditConflictError, error.occurrences]).toEqual([true, 2]);
  await expectUnchanged(api, path, item);
});

test("a section is merged from the version that was read, and an overlap gets merge's 409", async ({ api, client }) => {
  const { id, path } = await api.create("documents", { body: guide });
  await api.save(path, 1, { body: guide.replace("## Größe", "## Log\n\nTheirs.\n\n## Größe") });
  const replace = (text) =>
    client.documents.edit(id, { base_version: 1, edits: [{ op: "replace-section", section: "log-1", text }] });
  await replace("## Log\n\nNew.\n");
  const merged = await client.documents.get(id);
  expect(merged.body).toBe(
    "# Guide\n\n## Log\n\nTheirs.\n\n## Größe\n\nSmall.\n\n## Log\n\n- started\n\n## Log\n\nNew.\n",
  );

  const error = await replace("## Log\n\nAncient.\n").catch((error) => error);
  expect(error).toBeInstanceOf(ConflictError);
  expect(error).toMatchObject({
    status: 409,
    current: merged,
    conflicts: [{ mine: expect.stringContaining("Ancient") }],
  });
  await expectUnchanged(api, path, merged);
});

test("edits stop at the limits, and at the trash", async ({ api }) => {
  const { path, item } = await api.create("documents", { body: "x".repeat(5 * 1024 * 1024 - 2) });
  const send = (...edits) => api.post(`${path}/edits`, { edits });
  expectProblem(await send(append("é")), 413);
  expectProblem(await send(...times(5, () => append("x", "any"))), 413);
  const repeated = await send({ op: "replace", old: "x".repeat(1024 * 1024), new: "" });
  expect(repeated.body.occurrences).toBe(4 * 1024 * 1024 - 1);
  await expectUnchanged(api, path, item);
  expect((await send(append("y"))).status).toBe(200);

  await api.delete(path, ifMatch(2));
  for (const answer of [await send(append("z")), await api.get(`${path}/outline`)]) expectProblem(answer, 404);
});

test("a resent append lands once", async ({ api }) => {
  const { path } = await api.create();
  const key = { "idempotency-key": crypto.randomUUID() };
  const answers = await Promise.all(times(5, () => api.post(`${path}/edits`, { edits: [append("Once")] }, key)));
  expect(answers.map(({ body }) => body)).toEqual(times(5, () => answers[0].body));
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: "World\nOnce" });
});

test("100 parallel appends take 100 requests, each under 1 KB both ways, and all land once", async ({
  api,
  shared,
}) => {
  const start = filler.repeat(8);
  const { path } = await api.create("documents", { body: start });
  const lines = times(100, (line) => `Line ${line}`);
  const exchanges = lines.map(async (line, index) => {
    const body = JSON.stringify({ edits: [append(line)] });
    const sent = `POST ${path}/edits HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
    return [sent, await rawRequest((index % 2 ? shared.server : shared.secondServer).port, sent).answer()];
  });
  for (const [sent, received] of await Promise.all(exchanges)) {
    expect(received).toMatch(/^HTTP\/1.1 200/);
    expect(Math.max(sent.length, received.length)).toBeLessThan(1000);
  }
  const { version, body } = (await api.get(path)).body;
  expect([version, body.slice(start.length).split("\n").sort()]).toEqual([101, lines.sort()]);
});

test("parallel edits of a section, among appends to the end, all land once", async ({ api, shared }) => {
  const { path } = await api.create("documents", { body: guide + filler });
  const send = (index) =>
    (index % 2 ? shared.server : shared.secondServer).api.post(`${path}/edits`, {
      edits: [index < 50 ? append(`- entry ${index}`, "log") : append(`End ${index}`)],
    });
  expect(countStatuses(await Promise.all(times(100, (index) => send((index * 37) % 100))))).toEqual({ 200: 100 });
  const { text } = (await api.get(`${path}/sections/log`)).body;
  expect(text.match(/- entry \d+/g).sort()).toEqual(times(50, (index) => `- entry ${index}`).sort());
  expect((await api.get(path)).body.body.match(/^End \d+$/gm)).toHaveLength(50);
});

test("edits land while someone types at the same place, and no key is lost", async ({ api }) => {
  const { path } = await api.create("documents", { body: `${filler}# Log\n\nStart` });
  await setLive(api, path);
  const ada = await Typist.join(api.url, path);
  await ada.type("§").isStored();
  let keys = 1;
  const timer = setInterval(() => ada.type("§") && keys++, 10);
  const send = (index) =>
    api.post(`${path}/edits`, { edits: [append(`Entry ${index}.`, index % 2 ? "log" : undefined)] });
  const answers = await Promise.all(times(20, send)).finally(() => clearInterval(timer));
  expect(countStatuses(answers)).toEqual({ 200: 20 });
  await ada.isStored();
  const { body } = (await api.post(`${path}/live/checkpoint`)).body;
  expect([body.match(/Entry \d+\./g).length, body.match(/§/g).length]).toEqual([20, keys]);
});
