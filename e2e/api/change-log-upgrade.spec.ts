import { expect, test } from "../support/fixtures";
import { loadReleased } from "../support/released";

test("changes of format 1 say what the history knows of them, and no more", async ({ workspace }) => {
  const { people } = await loadReleased(workspace);
  await workspace.createToken(people.writer.email);
  expect(await workspace.query("select name from followers where seq = 0")).toContainEqual({ name: "search" });

  const api = (await workspace.serve()).api.withToken(people.writer.token);
  const { items } = (await api.get("/changes?limit=200")).body;
  const named = new Set();
  for (const { collection, id, version, action, changed_at, changed_by } of items) {
    const path = `/${collection}/${id}/versions/${version}`;
    const { status, body } = await api.get(path);
    if (action === "erased") expect([status, typeof changed_at], path).toEqual([404, "string"]);
    else {
      const known = status === 200 && !named.has(path);
      const expected = known ? [body.action, body.updated_at, body.updated_by] : ["unknown", null, null];
      expect([action, changed_at, changed_by], path).toEqual(expected);
    }
    named.add(path);
  }
  const actions = items.map(({ action }) => action);
  expect(actions).toEqual(expect.arrayContaining(["created", "edited", "trashed", "restored", "erased", "unknown"]));
});
