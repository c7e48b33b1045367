import { setImmediate } from "node:timers/promises";

const longestTurnMilliseconds = 10;

/** Await the result between steps of long work. Now and then it lets other requests through. */
export function pacer() {
  let started = performance.now();
  return async () => {
    if (performance.now() - started < longestTurnMilliseconds) return;
    await setImmediate();
    started = performance.now();
  };
}

export type Pace = ReturnType<typeof pacer>;
