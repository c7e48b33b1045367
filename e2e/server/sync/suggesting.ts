import { expect } from "../../support/fixtures";
import { plan, syncing } from "../../support/syncing";

/** A synced folder that suggests, with its one page and that page's reviewer. */
export async function suggesting({ workspace, server }, to: string) {
  const { client } = server;
  const { id } = await client.documents.create({ title: "Plan", path: `${to}/plan.md`, body: plan });
  const suggestions = client.documents.suggestions(id);
  const synced = syncing(workspace, server, { to });
  expect((await synced.sync("--suggest")).code).toBe(0);
  const all = async () => (await suggestions.list().page()).items.reverse();
  return {
    ...synced,
    suggestions,
    states: async () => (await all()).map(({ state }) => state),
    open: async () =>
      Promise.all((await all()).filter(({ state }) => state === "open").map(({ id }) => suggestions.get(id))),
    page: () => client.documents.get(id),
    save: (from, to) => client.documents.update(id, ({ body }) => ({ body: body.replace(from, to) })),
  };
}
