import { EventEmitter, once } from "node:events";
import { expect, test } from "vitest";
import { outletOf } from "./outlet";

test("a long message is overtaken neither by a short one nor by the close", async () => {
  const sent = [];
  const socket = Object.assign(new EventEmitter(), {
    send: (data) => void sent.push(String(data)),
    close: () => void socket.emit("close"),
  });
  const messages = [{ first: 1 }, { body: "\u0001é".repeat(1_000_000) }, { short: 1 }, { body: "b".repeat(200_000) }];
  const outlet = outletOf(socket);
  for (const message of messages) outlet.send(message);
  expect(sent).toHaveLength(1);
  outlet.close();
  await once(socket, "close");
  expect(sent.join("\n") === messages.map((message) => JSON.stringify(message)).join("\n")).toBe(true);
});
