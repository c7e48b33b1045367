import { bothCollections, expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

for (const collection of bothCollections) {
  test(`${collection}: a write with its text in an unknown field is refused, and names the field`, async ({ api }) => {
    const { path, id, item } = await api.create(collection);
    const latest = (await api.get("/changes?cursor=now")).body.next;
    const refusals = [
      ["append", await api.save(path, 1, { append: "More" })],
      ["Body", await api.save(path, 1, { title: "New", Body: "More" })],
      ["item", await api.save(path, 1, { item: { lines: ["More"] } })],
      ["content", await api.post(`/${collection}`, { title: "New", content: "More" })],
      [
        "operations.0.text",
        await api.post("/batch", { operations: [{ op: "update", collection, id, version: 1, text: "More" }] }),
      ],
    ];
    for (const [field, answer] of refusals) {
      expectProblem(answer, 400, "invalid-request");
      expect(answer.body.errors).toMatchObject([{ field }]);
    }
    await expectUnchanged(api, path, item);
    expect((await api.get("/changes?cursor=now")).body.next).toBe(latest);
  });

  test(`${collection}: what was read can be sent back whole, with or without its body`, async ({ api }) => {
    const { path, item } = await api.create(collection);
    const { body, ...summary } = item;
    expect((await api.save(path, 1, { ...item, body: "New" })).body).toMatchObject({ body: "New", version: 2 });
    expect((await api.save(path, 2, { ...summary, title: "Renamed", pinned: true, note: "" })).body).toMatchObject({
      title: "Renamed",
      body: "New",
    });
  });

  test(`${collection}: If-None-Match can fail a write, and If-Match a read @next`, async ({ api }) => {
    const { path, item } = await api.create(collection);
    for (const tag of ["*", '"v1"', 'W/"v1"']) {
      expectProblem(await api.save(path, 1, { body: "New" }, { "if-none-match": tag }), 412);
      expectProblem(await api.delete(path, { ...ifMatch(1), "if-none-match": tag }), 412);
    }
    await expectUnchanged(api, path, item);
    expect((await api.save(path, 1, { body: "New" }, { "if-none-match": '"v9"' })).status).toBe(200);

    for (const also of [{}, { "if-none-match": '"v2"' }]) {
      expect((await api.get(path, { ...ifMatch(1), ...also })).body).toMatchObject({ status: 412, current_version: 2 });
    }
    expect((await api.get(path, ifMatch(2))).body.body).toBe("New");
    expect((await api.get(path, { "if-match": "*", "if-none-match": '"v2"' })).status).toBe(304);
    expectProblem(await api.get(`${path}/sharing`, { "if-match": '"s9"' }), 412);
  });
}

test("a client never crosses into another workspace at the same address", async ({ workspace, newWorkspace }) => {
  const first = await workspace.serve();
  const read = await first.client.documents.create({ title: "First", body: "Of the first workspace" });
  await first.stop();
  const other = await newWorkspace();
  try {
    const second = await other.serve({ PORT: String(first.port) });
    const { path, item } = await second.api.create();
    const refusal = { status: 410, problem: { type: "/problems/other-workspace" } };
    await expect(first.client.documents.save(read, { body: "Overwritten" })).rejects.toMatchObject(refusal);
    await expect(first.client.documents.get(read.id)).rejects.toMatchObject(refusal);
    await expect(first.client.watch().next()).rejects.toMatchObject(refusal);
    await expectUnchanged(second.api, path, item);
  } finally {
    await other.destroy();
  }
});
