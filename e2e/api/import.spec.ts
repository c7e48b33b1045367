import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";

const body = "The plan starts on Monday.\n\nThe budget is still open.\n";
const roundOf = (text, modified, name = "/home/me/Plan.md") => ({
  base_version: 1,
  body: text,
  file: { name, modified },
});

test("a resent import is answered again, and writes once", async ({ api }) => {
  const { id, path } = await api.create("articles", { body });
  const send = () => api.post(`${path}/import`, roundOf(`${body}More.\n`, 1), { "idempotency-key": `import-${id}` });
  const first = await send();
  expect(first).toMatchObject({ status: 200, body: { outcome: "updated", version: 2 } });
  await api.post(`${path}/import`, roundOf(body, 2));
  expect((await send()).body).toEqual(first.body);
  expect((await api.get(path)).body).toMatchObject({ version: 3, body });
});

test("a file that is known only by its name says what it takes back", async ({ api }) => {
  const { path } = await api.create("documents", { body });
  await api.post(`${path}/import`, roundOf(`${body}More.\n`, 1));
  expect((await api.post(`${path}/import`, roundOf(body, 2, "Plan.md"))).body.note).toContain("taken out");
  await api.post(`${path}/import`, roundOf(`${body}More.\n`, 3, "Plan.md"));
  expectProblem(await api.post(`${path}/import`, roundOf(body, 4, "/tmp/Plan.md")), 409, "conflict");
});

test("overlaps are settled against the current version, and the next round starts from there", async ({ api }) => {
  const { path } = await api.create("documents", { body });
  await api.save(path, 1, { body: body.replace("Monday", "Friday") });
  const mine = body.replace("Monday", "Sunday");
  const refused = await api.post(`${path}/import`, roundOf(mine, 1));
  expect(refused).toMatchObject({ status: 409, body: { base: { body }, current_version: 2, conflicts: [{}] } });

  const theirs = (await api.save(path, 2, { title: "Plan" })).body;
  const resolved = { version: 2, title: "Plan", body: body.replace("Monday", "Saturday") };
  expectProblem(await api.post(`${path}/import`, { ...roundOf(mine, 1), resolved }), 409);
  await expectUnchanged(api, path, theirs);
  await api.post(`${path}/import`, { ...roundOf(mine, 1), resolved: { ...resolved, version: 3 } });
  await api.post(`${path}/import`, roundOf(mine.replace("still open", "settled"), 2));
  expect((await api.get(path)).body.body).toBe(resolved.body.replace("still open", "settled"));
});
