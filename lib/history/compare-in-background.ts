import type { Text } from "@/lib/merge";
import { type Comparison, compare } from "./rows";

/** Shorter texts are compared sooner than a worker starts. */
const workerLength = 20_000;

/** Each comparison has a worker of its own, so that one that is no longer wanted holds up no other. */
export async function compareInBackground(before: Text, after: Text, signal: AbortSignal): Promise<Comparison> {
  if (before.body.length + after.body.length < 2 * workerLength) return compare(before, after);
  signal.throwIfAborted();
  const worker = new Worker(new URL("./compare.worker.ts", import.meta.url));
  const answer = new Promise<Comparison>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error("The code that compares long texts could not be loaded."));
    signal.onabort = () => reject(signal.reason);
  });
  worker.postMessage([before, after]);
  return answer.finally(() => worker.terminate());
}
