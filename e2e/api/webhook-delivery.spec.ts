import { expect } from "../support/fixtures";
import { allowReceivers, logOf, skipWaits, test } from "../support/receiver";

const idsOf = (requests) => requests.map(({ headers }) => headers["webhook-id"]);

const createMany = (client, count) =>
  client.batch(
    Array.from({ length: count }, (_, n) => ({ op: "create", collection: "documents", title: `Page ${n}` })),
  );

test("without a webhook, the log is not followed for them", async ({ workspace }) => {
  const { api, stop } = await workspace.serve();
  await api.create();
  const cursors = async () => (await workspace.query("select name from followers")).map(({ name }) => name).sort();
  await expect.poll(cursors).toEqual(["links", "search"]);
  await stop();
  expect(await cursors()).toEqual(["links", "search"]);
});

test("a failure is tried again under its id, also after a kill", async ({ workspace, receiver }) => {
  const first = await workspace.serve(allowReceivers);
  const webhook = await first.client.webhooks.create({ url: receiver.url });
  receiver.answer = (outgoing) => {
    outgoing.writeHead(500).end();
    receiver.answer = () => {};
  };
  await first.api.create("documents", { title: "In flight" });
  await receiver.received(2);
  expect(await logOf(first.api, webhook)).toMatchObject([{ state: "waiting", attempts: 2, status: 500 }]);
  await first.api.create("documents", { title: "Not yet queued" });
  await first.stop("SIGKILL");

  receiver.answerWith(204);
  await skipWaits(workspace);
  const { api } = await workspace.serve(allowReceivers);
  await expect.poll(() => logOf(api, webhook)).toMatchObject([{ state: "delivered" }, { state: "delivered" }]);
  const [a, b, c, last] = receiver.requests;
  expect(new Set(idsOf([a, b, c])).size).toBe(1);
  expect([c.body, last.json.data.title]).toEqual([a.body, "Not yet queued"]);
});

test("Retry-After is obeyed, a test that arrives ends the wait, and 410 pauses", async ({ workspace, receiver }) => {
  const { api, client } = await workspace.serve(allowReceivers);
  const webhook = await client.webhooks.create({ url: receiver.url });
  receiver.answerWith(429, { "retry-after": "600" });
  await api.create();
  await expect.poll(() => logOf(api, webhook)).toMatchObject([{ status: 429 }]);
  expect(Date.parse((await logOf(api, webhook))[0].next_attempt_at) - Date.now()).toBeGreaterThan(500_000);

  receiver.answerWith(200);
  await client.webhooks.test(webhook.id);
  await expect.poll(() => client.webhooks.get(webhook.id)).toMatchObject({ waiting: 0, failures: 0 });

  receiver.answerWith(410);
  await createMany(client, 3);
  await expect.poll(() => client.webhooks.get(webhook.id)).toMatchObject({ active: false, waiting: 0 });
  expect(receiver.requests).toHaveLength(4);
});

test("an import arrives once and in order from two servers, past a silent receiver", async ({
  workspace,
  database,
  receiver,
  newReceiver,
}) => {
  const [silent, endless, chat] = [await newReceiver(), await newReceiver(), await newReceiver()];
  silent.answer = () => {};
  endless.answer = (outgoing) => outgoing.write("x".repeat(100_000));
  const first = await workspace.serve(allowReceivers);
  const second = database === "postgres" ? await workspace.serve(allowReceivers) : first;
  const { webhooks } = first.client;
  await webhooks.create({ url: silent.url });
  const webhook = await webhooks.create({ url: receiver.url });
  await webhooks.create({ url: chat.url, format: "chat" });
  expect((await webhooks.test((await webhooks.create({ url: endless.url, folder: "none" })).id)).status).toBe(200);

  await Promise.all([first, second].map(({ client }) => createMany(client, 130)));
  await receiver.received(260, 60_000);
  await expect.poll(async () => (await webhooks.get(webhook.id)).waiting).toBe(0);
  expect(receiver.requests.map(({ json }) => json.data.id)).toEqual(Array.from({ length: 260 }, (_, n) => n + 1));
  const log = await webhooks.deliveries(webhook.id, { limit: 200 }).page();
  expect([log.items.length, log.items[0].item.id, log.next]).toEqual([200, 260, null]);
  expect(chat.requests[0].json.text).toMatch(/^\d{3} changes, starting with:\n• Someone created `Page 0`\n/);
  expect(chat.requests.length).toBeLessThan(3);
});
