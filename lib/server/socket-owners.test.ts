import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { SocketOwners } from "./socket-owners";

async function connection() {
  const server = createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = connect(server.address().port, "127.0.0.1");
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "connect")]);
  onTestFinished(() => [client.destroy(), socket.destroy(), server.close()]);
  return { client, socket };
}

test.runIf(process.platform === "linux")("a socket has an owner until its program closes it", async () => {
  const { client, socket } = await connection();
  const owners = new SocketOwners();
  expect(await owners.ownerOf(socket)).toBe(process.geteuid());

  client.end();
  await once(socket.resume(), "end");
  expect(await owners.ownerOf(socket)).toBe(process.geteuid());

  // The kernel then shows root, whoever it was.
  await once(client.destroy(), "close");
  expect(await owners.ownerOf(socket)).toBeUndefined();
});
