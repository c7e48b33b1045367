import { setImmediate } from "node:timers/promises";

const longestTurnMilliseconds = 10;

/** One may end before Node has looked at its sockets again, and a request may start a turn after it was read. */
const turnsGiven = 3;

async function letOthersThrough() {
  for (let turn = 0; turn < turnsGiven; turn++) await setImmediate();
}

/** Await the result between steps of long work. Now and then it lets other requests through. */
export function pacer(pause = letOthersThrough) {
  let started = performance.now();
  const isDue = () => performance.now() - started >= longestTurnMilliseconds;
  async function pace() {
    if (!isDue()) return;
    await pause();
    started = performance.now();
  }
  return Object.assign(pace, { isDue });
}

export type Pace = ReturnType<typeof pacer>;

const mostTextsHeld = 4;
let textsHeld = 0;

/** The pause for work that holds a large text meanwhile. Past a few at once it runs on, or they would fill the heap. */
export async function pauseHoldingText() {
  if (textsHeld >= mostTextsHeld) return;
  textsHeld++;
  await letOthersThrough();
  textsHeld--;
}

/** Each pass over a text of this length, such as decoding or copying it, takes some milliseconds. */
const longTextCharacters = 1_000_000;

/** Await this after a pass over `text`, so that the passes over a long one do not add up in one turn. */
export const pauseIfLong = (text: string) => (text.length < longTextCharacters ? undefined : pauseHoldingText());
