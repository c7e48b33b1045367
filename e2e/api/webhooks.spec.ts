import { Webhook } from "standardwebhooks";
import { expect } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { allowReceivers, logOf, test } from "../support/receiver";
import { share, startTeam } from "../support/team";

test("a delivery is signed, and says what changed, who did it and why @next", async ({ workspace, receiver }) => {
  const server = await workspace.serve(allowReceivers);
  const { admin, invite } = await startTeam(server);
  const bot = server.api.withToken((await (await invite("Ada")).newToken({ name: "Deploy bot" })).token);
  const { id, path } = await bot.create("articles", { title: "Déploiement 🚀", path: "guides/Deploy.md" });
  const { body: webhook } = await admin.session.post("/webhooks", { url: receiver.url });

  const saved = (await bot.save(path, 1, { body: "New", message: "Add the rollback" })).body;
  const [{ body, headers }] = await receiver.received(1);
  expect(new Webhook(webhook.secret).verify(body, headers)).toEqual({
    type: "item.edited",
    timestamp: saved.updated_at,
    data: {
      collection: "articles",
      id,
      version: 2,
      title: "Déploiement 🚀",
      path: "guides/Deploy.md",
      previous_path: null,
      url: `${server.url}/read${path}`,
      author: "Ada",
      typists: [],
      token_name: "Deploy bot",
      message: "Add the rollback",
    },
  });
  await expect
    .poll(() => logOf(admin.session, webhook))
    .toMatchObject([{ id: headers["webhook-id"], state: "delivered", status: 200, attempts: 1, item: { id } }]);

  const { etag } = (await admin.session.put(`${path}/publication`, { version: 2 })).body;
  await admin.session.delete(`${path}/publication`, { "if-match": etag });
  await bot.delete(path, ifMatch(2));
  await bot.post(`${path}/restore`, {}, ifMatch(3));
  const later = (await receiver.received(5)).slice(1).map(({ json }) => json);
  expect(later.map(({ type }) => type)).toEqual([
    "article.published",
    "article.withdrawn",
    "item.trashed",
    "item.restored",
  ]);
  expect(later[0].data).toMatchObject({ author: "Admin", token_name: null, message: null });
});

test("a webhook hears only its events in its folder, with moves in and out", async ({ workspace, receiver }) => {
  const { api, client } = await workspace.serve(allowReceivers);
  await client.webhooks.create({ url: receiver.url, folder: "Guides/", events: ["item.edited", "item.moved"] });
  const { path } = await api.create("documents", { path: "guides-old/a.md" });
  const steps = [
    { body: "Outside" },
    { path: "guides/deep/a.md" },
    { body: "Inside" },
    { path: "guides/b.md", body: "Moved and edited" },
    { path: "archive/b.md" },
    { body: "Outside again" },
    { path: "guides/last.md", title: "Last" },
  ];
  await api.create("documents", { path: "guides/new.md" });
  for (const [index, changes] of steps.entries()) await api.save(path, index + 1, changes);
  expect(await receiver.eventsBefore("Last")).toEqual([
    "item.moved guides/deep/a.md",
    "item.edited guides/deep/a.md",
    "item.moved guides/b.md",
    "item.edited guides/b.md",
    "item.moved archive/b.md",
  ]);
  expect(receiver.requests[4].json.data.previous_path).toBe("guides/b.md");
});

test("nothing private is sent or logged, whenever it is closed or opened", async ({ workspace, receiver }) => {
  const server = await workspace.serve(allowReceivers);
  const { admin } = await startTeam(server);
  const api = admin.session;
  const { body: webhook } = await api.post("/webhooks", { url: receiver.url });
  let release: () => void;
  receiver.answer = (outgoing) => {
    release = () => outgoing.end();
    receiver.answerWith(200);
  };
  await api.create("documents", { title: "First" });
  await receiver.received(1);

  // All of this waits behind the first delivery.
  const opened = await api.create("documents", { title: "Secret", path: "Secret/a.md", visibility: "private" });
  await api.save(opened.path, 1, { title: "Open", path: "open.md", message: "Secret" });
  await share(api, opened.path, { visibility: "team" });
  await api.save(opened.path, 2, { body: "For the team" });
  const [closed, reopened, erased, binned] = [
    await api.create("documents", { title: "Secret closed" }),
    await api.create("documents", { title: "Secret reopened" }),
    await api.create("documents", { title: "Secret erased" }),
    await api.create("documents", { title: "Secret binned" }),
  ];
  const published = await api.create("articles", { title: "Secret published", visibility: "private" });
  await api.put(`${published.path}/publication`, { version: 1 });
  for (const { path } of [erased, binned]) await api.delete(path, ifMatch(1));
  await expect.poll(() => logOf(api, webhook)).toHaveLength(8);
  for (const { path } of [closed, reopened, binned]) await share(api, path, { visibility: "private" });
  await share(api, reopened.path, { visibility: "team" });
  await api.delete(`${erased.path}/forever`, ifMatch(2));
  await api.create("documents", { title: "Last" });
  release();

  expect(await receiver.eventsBefore("Last")).toEqual(["item.created First.md", "item.edited open.md"]);
  const log = await logOf(api, webhook);
  expect(log.filter(({ state }) => state === "cancelled")).toHaveLength(6);
  const stored = await workspace.query("select * from deliveries");
  expect(JSON.stringify([receiver.requests, log, stored])).not.toContain("Secret");
});

test("a private path stays out of the move that opening its item forces", async ({ workspace, receiver }) => {
  const server = await workspace.serve(allowReceivers);
  const { admin, invite } = await startTeam(server);
  const ada = (await invite("Ada")).session;
  const { path } = await ada.create("documents", { path: "plan.md", visibility: "private" });
  await admin.session.create("documents", { path: "plan.md" });
  await admin.session.post("/webhooks", { url: receiver.url });
  await share(ada, path, { visibility: "team" });
  expect((await receiver.received(1))[0].json.data).toMatchObject({ path: "plan (2).md", previous_path: null });
});

test("changing a webhook is guarded, can be resent, and pausing leaves no backlog", async ({ workspace, receiver }) => {
  const { api, client } = await workspace.serve(allowReceivers);
  const create = () => client.webhooks.create({ url: ` ${receiver.url}\n` }, { idempotencyKey: "once" });
  const { secret, ...webhook } = await create();
  expect((await create()).secret).toBe(secret);
  expect(await client.webhooks.list()).toEqual([webhook]);
  expect(webhook.url).toBe(receiver.url);

  const path = `/webhooks/${webhook.id}`;
  expect((await api.patch(path, { active: false })).status).toBe(428);
  const paused = await client.webhooks.change(webhook, { active: false });
  for (const method of ["PATCH", "DELETE"]) {
    const stale = await api.send(method, path, { folder: "other" }, { "if-match": webhook.etag });
    expect(stale).toMatchObject({ status: 412, body: { current: paused } });
  }
  const bad = [
    { url: "chat/hook" },
    { url: "file:///hook" },
    { url: receiver.url.replace("//", "//me:100%@") },
    { events: [] },
    { events: ["x"] },
    { folder: "a/../b" },
  ];
  for (const body of bad) {
    const refusal = await api.patch(path, body, { "if-match": paused.etag });
    expect(refusal.body.errors[0].field).toContain(Object.keys(body)[0]);
  }
  expect(await client.webhooks.get(webhook.id)).toEqual(paused);

  await api.create("documents", { title: "Unheard" });
  const resumed = await client.webhooks.change(paused, { active: true });
  await api.create("documents", { title: "Heard" });
  expect(await receiver.eventsBefore("Heard")).toEqual([]);

  const sendTest = () => client.webhooks.test(webhook.id, { idempotencyKey: "test" });
  expect(await sendTest()).toMatchObject({ event: "webhook.test", state: "delivered", status: 200 });
  await sendTest();
  const [, { body, headers }, ...more] = receiver.requests;
  expect([new Webhook(secret).verify(body, headers).type, more]).toEqual(["webhook.test", []]);

  await client.webhooks.remove(resumed);
  expect(await client.webhooks.list()).toEqual([]);
  expect(await workspace.query("select * from deliveries")).toEqual([]);
});

test("loopback is refused unless it is listed, by number, by name and on sending", async ({ workspace, receiver }) => {
  const urls = [receiver.url, `http://localhost:${receiver.port}/hook`];
  const listing = await workspace.serve(allowReceivers);
  const webhooks = await Promise.all(urls.map((url) => listing.client.webhooks.create({ url })));
  for (const { id } of webhooks) expect((await listing.client.webhooks.test(id)).state).toBe("delivered");
  await listing.stop();

  const { api, client } = await workspace.serve();
  const error = expect.stringContaining("WEBHOOK_ALLOWED_HOSTS");
  for (const url of urls) {
    expect(await api.post("/webhooks", { url })).toMatchObject({ status: 400, body: { detail: error } });
  }
  await api.create();
  for (const webhook of webhooks) {
    await expect.poll(async () => (await logOf(api, webhook))[0]).toMatchObject({ event: "item.created", error });
    expect(await client.webhooks.test(webhook.id)).toMatchObject({ state: "failed", error });
  }
  expect(receiver.connections).toBe(2);
});

test("a redirect is followed only to an address that is allowed", async ({ workspace, receiver, newReceiver }) => {
  test.skip(process.platform !== "linux", "It needs a second loopback address.");
  const [listed, unlisted] = [await newReceiver(), await newReceiver("127.0.0.2")];
  const { client } = await workspace.serve(allowReceivers);
  const { id } = await client.webhooks.create({ url: receiver.url });
  function redirect(status, { url }) {
    receiver.answerWith(status, { location: url });
    return client.webhooks.test(id);
  }
  expect(await redirect(308, listed)).toMatchObject({ state: "delivered" });
  expect((await redirect(307, unlisted)).error).toContain("redirect leads to a private or local address");
  expect(await redirect(302, unlisted)).toMatchObject({ state: "failed", status: 302 });
  expect(await redirect(307, receiver)).toMatchObject({ state: "failed", status: 307 });
  expect([listed.requests.length, unlisted.connections]).toEqual([1, 0]);
});
