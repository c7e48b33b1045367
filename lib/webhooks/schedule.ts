import { fromNow } from "@/db/time";

const [minute, hour] = [60, 3600];

export const inSeconds = (seconds: number) => fromNow(seconds * 1000);

/** A sitting is sent once nobody has typed for a while, or else half an hour after its delivery was queued. */
export const sittingDueAt = (queuedAt: string, lastVersionAt: string) =>
  new Date(
    Math.min(Date.parse(lastVersionAt) + 2 * minute * 1000, Date.parse(queuedAt) + 30 * minute * 1000),
  ).toISOString();

/** The wait after each failed attempt: about a day in all. */
const retrySeconds = [2, 10, minute, 5 * minute, 30 * minute, 2 * hour, 5 * hour, 8 * hour, 8 * hour];

/** Undefined once it is given up. */
export function retryAt(attempts: number) {
  const seconds = retrySeconds[attempts - 1];
  return seconds === undefined ? undefined : inSeconds(seconds);
}

export const longestWaitDays = 3;

/** How long a receiver is left alone, so that a dead one is not called for everything that waits. */
export const restAfterFailures = (failures: number, retryAfterSeconds = 0) =>
  Math.max(Math.min(2 ** failures / 4, 5 * minute), Math.min(retryAfterSeconds, hour));

/** Slack takes a message a second. After a summary more is likely to come, which can gather for the next. */
export const restOfChat = (deliveries: number) => (deliveries > 1 ? 30 : 1);
