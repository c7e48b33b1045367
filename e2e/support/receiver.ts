import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test as base, expect } from "./fixtures";

/** Lets a server's webhooks reach a receiver. */
export const allowReceivers = { WEBHOOK_ALLOWED_HOSTS: "127.0.0.1" };

async function startReceiver(host: string) {
  const server = createServer(async (incoming, outgoing) => {
    const body = await text(incoming);
    const request = { path: incoming.url, headers: incoming.headers, body, json: JSON.parse(body) };
    receiver.requests.push(request);
    receiver.answer(outgoing, request);
  });
  server.on("connection", () => receiver.connections++);
  await once(server.listen(0, host), "listening");
  const { port } = server.address();
  const receiver = {
    url: `http://${host}:${port}/hook`,
    port,
    connections: 0,
    requests: [],
    /** Replace it to fail, redirect or never answer. */
    answer: (outgoing, _request) => outgoing.end("ok"),
    answerWith(status: number, headers = {}) {
      receiver.answer = (outgoing) => outgoing.writeHead(status, headers).end();
    },
    /** All requests, once there are at least this many. */
    async received(count: number, timeout?: number) {
      await expect.poll(() => receiver.requests.length, { timeout }).toBeGreaterThanOrEqual(count);
      return receiver.requests;
    },
    /** The type and path of each event, up to and without the one with this title. */
    async eventsBefore(title: string) {
      const place = () => receiver.requests.findIndex(({ json }) => json.data.title === title);
      await expect.poll(place).toBeGreaterThanOrEqual(0);
      return receiver.requests.slice(0, place()).map(({ json }) => `${json.type} ${json.data.path}`);
    },
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}

export const test = base.extend({
  /** Starts a receiver of webhooks on loopback. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async newReceiver({}, use) {
    const started = [];
    await use(async (host = "127.0.0.1") => started[started.push(await startReceiver(host)) - 1]);
    for (const receiver of started) receiver.close();
  },
  receiver: async ({ newReceiver }, use) => use(await newReceiver()),
});

export const logOf = async (api, { id }) => (await api.get(`/webhooks/${id}/deliveries?limit=200`)).body.items;

/** Lets every wait run out, as if time had passed. Servers notice after their next write, or a restart. */
export async function skipWaits(workspace) {
  await workspace.query("update webhooks set resting_until = null, claimed_until = null");
  await workspace.query("update deliveries set due_at = created_at where due_at is not null");
}
