import { AsyncLocalStorage } from "node:async_hooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { releaseAsyncHooksWhenIdle } from "./async-hooks";

function setUp() {
  const { run } = AsyncLocalStorage.prototype;
  vi.useFakeTimers();
  onTestFinished(() => {
    AsyncLocalStorage.prototype.run = run;
    vi.useRealTimers();
  });
  const storage = new AsyncLocalStorage();
  const storeAfter = (milliseconds) =>
    storage.run("kept", async () => {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      return storage.getStore();
    });
  return { withHooks: releaseAsyncHooksWhenIdle(), storeAfter, disable: vi.spyOn(storage, "disable") };
}

test("a storage is disabled only once all its work has ended, and works again afterwards", async () => {
  const { withHooks, storeAfter, disable } = setUp();
  for (const round of [1, 2]) {
    const stores = [withHooks(() => storeAfter(10))];
    await vi.advanceTimersByTimeAsync(500);
    stores.push(...[10, 5000].map((milliseconds) => withHooks(() => storeAfter(milliseconds))));
    await vi.advanceTimersByTimeAsync(5500);
    expect(await Promise.all(stores)).toEqual(["kept", "kept", "kept"]);
    expect(disable).toHaveBeenCalledTimes(round - 1);
    await vi.advanceTimersByTimeAsync(500);
    expect(disable).toHaveBeenCalledTimes(round);
  }
});

test("a storage that something else uses too is left alone", async () => {
  const { withHooks, storeAfter, disable } = setUp();
  const stores = [storeAfter(5000), withHooks(() => storeAfter(10))];
  await vi.advanceTimersByTimeAsync(5000);
  expect(await Promise.all(stores)).toEqual(["kept", "kept"]);
  expect(disable).not.toHaveBeenCalled();
});
