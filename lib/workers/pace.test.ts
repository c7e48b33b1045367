import { expect, test } from "vitest";
import { pauseIfLong } from "./pace";

/** How many of `count` jobs let the event loop turn. */
async function pausing(count, text) {
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  const job = async () => {
    await pauseIfLong(text);
    return hasTurned;
  };
  return (await Promise.all(Array.from({ length: count }, job))).filter(Boolean).length;
}

test("a short text costs no turn", async () => {
  expect(await pausing(1, "a".repeat(2000))).toBe(0);
});

test("only a few long texts are held over a pause at once", async () => {
  const text = "a".repeat(2_000_000);
  expect([await pausing(20, text), await pausing(20, text)]).toEqual([4, 4]);
});
