import { expect } from "../support/fixtures";
import { allowReceivers, logOf, test } from "../support/receiver";

test("a restore sends nothing old, and brings back no webhook that was removed", async ({ workspace, receiver }) => {
  const before = await workspace.serve(allowReceivers);
  const { webhooks } = before.client;
  const add = (name) => webhooks.create({ url: `${receiver.url}/${name}` });
  const [kept, removed, changed] = [await add("kept"), await add("removed"), await add("changed")];
  receiver.answerWith(503, { "retry-after": "600" });
  await before.api.create("documents", { title: "Waits in the backup" });
  await receiver.received(3);
  await workspace.run(["backup", "b.db"]);
  await webhooks.remove(removed);
  await webhooks.change(changed, { folder: "guides" });
  await before.stop();

  expect((await workspace.run(["restore", "b.db"])).stdout).toContain("2 webhook(s)");
  receiver.answerWith(200);
  const { api, client } = await workspace.serve(allowReceivers);
  expect(await client.webhooks.list()).toMatchObject([
    { id: kept.id, active: true },
    { id: changed.id, active: false },
  ]);
  expect((await api.delete(`/webhooks/${kept.id}`, { "if-match": kept.etag })).status).toBe(412);
  await api.create("documents", { title: "New" });
  await expect.poll(() => logOf(api, kept)).toMatchObject([{ state: "delivered" }, { state: "cancelled" }]);
  expect(receiver.requests.slice(3)).toMatchObject([{ path: "/hook/kept", json: { data: { title: "New" } } }]);
});
