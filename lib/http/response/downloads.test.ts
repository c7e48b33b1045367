import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Downloads } from "./downloads";
import { reply } from "./reply";

beforeEach(() => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

const MiB = 1024 * 1024;

async function download(downloads, id, method = "GET", size = MiB) {
  const response = { destroy: vi.fn() };
  downloads.responses.set(id, response);
  const { body } = await downloads.answer(method, id, async () => reply("text/plain", id.padEnd(size)));
  return { response, reader: body.getReader() };
}

test("a reader that stops is dropped after the stall time, and one that goes on slowly is not", async () => {
  const downloads = new Downloads(2);
  const [stopped, slow] = [await download(downloads, "stopped"), await download(downloads, "slow")];
  for (const isDropped of [false, false, true, true]) {
    await slow.reader.read();
    await vi.advanceTimersByTimeAsync(1000);
    expect(stopped.response.destroy.mock.calls).toHaveLength(isDropped ? 1 : 0);
  }
  expect(slow.response.destroy).not.toHaveBeenCalled();
});

test("a write is answered at once and only once, at the cost of the oldest reader", async () => {
  const downloads = new Downloads(30);
  const answers = [];
  for (const id of ["a", "b", "c", "d", "e"]) answers.push(await download(downloads, id, "PUT", 32 * MiB));
  expect(answers.map(({ response }) => response.destroy.mock.calls.length)).toEqual([1, 0, 0, 0, 0]);
});
