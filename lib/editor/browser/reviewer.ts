import { type Review, type Reviewer, review } from "../review";

/** Shorter texts merge in less time than a frame. */
const workerLength = 10_000;

let background: { worker: Worker; failed: Promise<undefined> } | undefined;

export function startReviewWorker() {
  if (!background) {
    const worker = new Worker(new URL("./review.worker.ts", import.meta.url));
    const failed = new Promise<undefined>((resolve) => worker.addEventListener("error", () => resolve(undefined)));
    background = { worker, failed };
  }
  return background;
}

/** Merges off the main thread. If the worker could not load, a pause is better than no merge. */
export const reviewInBackground: Reviewer = async (sides) => {
  if (Object.values(sides).every(({ body }) => body.length < workerLength)) return review(sides);
  const { worker, failed } = startReviewWorker();
  const { port1, port2 } = new MessageChannel();
  const answer = await new Promise<Review | undefined>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    void failed.then(resolve);
    worker.postMessage(sides, [port2]);
  });
  port1.close();
  return answer ?? review(sides);
};
