import { bothCollections, expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";

const historyOf = async (api, path, field) =>
  (await api.get(`${path}/versions`)).body.items.map((version) => version[field]).reverse();

for (const collection of bothCollections) {
  test(`${collection}: every kind of save keeps its message`, async ({ api, client }) => {
    const items = client[collection];
    const { id, ...first } = await items.create({ title: "Hello", message: "Create" });
    await items.save({ id, ...first }, { body: "Two", message: "Save\n\nwith 😀" });
    await items.update(id, () => ({ body: "Three", message: "Update" }));
    await items.merge(id, { base_version: 1, title: "Merged", message: "Merge" });
    const imported = await items.import(id, { base_version: 4, body: "Five", message: "Import" });
    await items.restore(imported, { fromVersion: 2, message: "Restore" });
    const operations = [
      { op: "update", collection, id, version: 6 },
      { op: "delete", collection, id, version: 7, message: "Its own" },
    ];
    await client.batch(operations, { message: "Batch" });
    expect(await historyOf(api, `/${collection}/${id}`, "message")).toEqual([
      "Create",
      "Save\n\nwith 😀",
      "Update",
      "Merge",
      "Import",
      "Restore",
      "Batch",
      "Its own",
    ]);
  });

  test(`${collection}: Prefer: return=minimal leaves out the body, also of a replay @next`, async ({ api }) => {
    const minimal = api.with({ prefer: 'wait=5, Return = "minimal"; x' });
    const key = { "idempotency-key": crypto.randomUUID() };
    const created = await minimal.post(`/${collection}`, { title: "Hello", body: "World" }, key);
    const path = created.headers.location;
    const answers = [
      created,
      await minimal.post(`/${collection}`, { title: "Hello", body: "World" }, key),
      await minimal.save(path, 1, { body: "Two" }),
      await minimal.post(`${path}/merge`, { base_version: 2, body: "Three" }),
      await minimal.post(`${path}/restore`, { from_version: 1 }, ifMatch(3)),
    ];
    expect(answers.map(({ body }) => body.version)).toEqual([1, 1, 2, 3, 4]);
    for (const { body, headers } of answers) {
      expect(body).not.toHaveProperty("body");
      expect(headers).toMatchObject({ "preference-applied": "return=minimal", etag: body.etag });
    }

    expect((await minimal.get(path)).body.body).toBe("World");
    expect((await minimal.save(path, 1, {})).body.current.body).toBe("World");
    const whole = await api.save(path, 4, {}, { prefer: "return=representation" });
    expect([whole.body.body, whole.headers["preference-applied"]]).toEqual(["World", undefined]);
  });
}

test("the client asks for a minimal answer", async ({ client }) => {
  const created = await client.documents.create({ title: "Hello", body: "World" }, { minimal: true });
  expect(await client.documents.get(created.id)).toEqual({ ...created, body: "World" });
  expect(created).not.toHaveProperty("body");
});

test("a blank or null message is none, and one that is too long writes nothing", async ({ api }) => {
  const { path, item } = await api.create("documents", { message: " " });
  for (const message of ["x".repeat(2001), 5, "a\0"]) expectProblem(await api.save(path, 1, { message }), 400);
  await expectUnchanged(api, path, item);
  await api.save(path, 1, (await api.get(`${path}/versions/1`)).body);
  await api.save(path, 2, { message: "😀".repeat(2000) });
  expect(await historyOf(api, path, "message")).toEqual([null, null, "😀".repeat(2000)]);
});

test("a version names the token that wrote it, even after that is revoked", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin } = await startTeam(server);
  const { id, token } = await admin.newToken({ name: "Nightly build" });
  const program = server.api.withToken(token);
  const { path } = await program.create();
  await admin.session.save(path, 1, { body: "By hand", token_name: "Not mine" });
  await program.delete(path, ifMatch(2));
  await admin.session.delete(`/tokens/${id}`);
  expect(await historyOf(admin.session, path, "token_name")).toEqual(["Nightly build", null, "Nightly build"]);
  expect(await historyOf(admin.session, path, "updated_by")).toEqual(["Admin", "Admin", "Admin"]);
});
