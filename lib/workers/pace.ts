import { setImmediate } from "node:timers/promises";

const longestTurnMilliseconds = 10;

/** One may end before Node has looked at its sockets again, and a request may start a turn after it was read. */
const turnsGiven = 3;

/** Await the result between steps of long work. Now and then it lets other requests through. */
export function pacer() {
  let started = performance.now();
  const isDue = () => performance.now() - started >= longestTurnMilliseconds;
  async function pace() {
    if (!isDue()) return;
    for (let turn = 0; turn < turnsGiven; turn++) await setImmediate();
    started = performance.now();
  }
  return Object.assign(pace, { isDue });
}

export type Pace = ReturnType<typeof pacer>;
