import { bothCollections, countStatuses, expectUnchanged, race, staleStatus, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { withUnguardedBuild } from "../support/unguarded";

async function expectOneWinner(apis, collection) {
  const { path, answers } = await race(apis, collection, 200);
  expect(countStatuses(answers)).toEqual({ 200: 1, [staleStatus[collection]]: 199 });
  const winner = answers.find(({ status }) => status === 200).body;
  for (const api of apis) await expectUnchanged(api, path, winner);
  for (const { status, body } of answers) if (status !== 200) expect(body.current).toEqual(winner);
}

for (const collection of bothCollections) {
  test(`${collection}: 200 writers with one version give one winner`, ({ api }) => expectOneWinner([api], collection));

  test(`${collection}: so they do across two servers that started at once`, async ({ workspace }) => {
    const servers = await Promise.all([workspace.serve(), workspace.serve()]);
    await expectOneWinner(
      servers.map(({ api }) => api),
      collection,
    );
  });
}

test("of a save and a delete from one version, one wins", async ({ shared: { server, secondServer } }) => {
  for (const _ of times(10, String)) {
    const { path } = await server.api.create();
    const answers = await Promise.all([server.api.save(path, 1, {}), secondServer.api.delete(path, ifMatch(1))]);
    expect(countStatuses(answers)).toEqual({ 200: 1, 412: 1 });
  }
});

test("the same check fails when the version condition is taken out of the SQL", ({ workspace }) =>
  withUnguardedBuild(async (cli) => {
    const { api } = await workspace.serve({ KEEPBOTH_ROUTER: "direct" }, cli);
    await expect(expectOneWinner([api], "articles")).rejects.toThrow(/"200": 200/);
  }));

test("servers that start at once migrate once, and share the result", async ({ workspace }) => {
  const servers = await Promise.all(times(4, () => workspace.serve()));
  const created = await Promise.all(servers.map(({ api }) => api.create()));
  expect(created.map(({ id }) => id).sort()).toEqual([1, 2, 3, 4]);
  expect(await workspace.query("select id from workspace")).toHaveLength(1);
});
