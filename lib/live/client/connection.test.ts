import { expect, test, vi } from "vitest";
import { Connection } from "./connection";

test("nothing is sent into a socket that is closing, which a browser reports as an error", () => {
  const socket = Object.assign(new EventTarget(), { readyState: 1, send: vi.fn(), close() {} });
  const connection = new Connection(() => socket, { hello: () => ({ type: "hello" }) });
  connection.connect();
  socket.dispatchEvent(new Event("open"));
  socket.readyState = 2;
  connection.send({ type: "ping" });
  connection.close();
  expect(socket.send.mock.calls).toEqual([['{"type":"hello"}']]);
});
