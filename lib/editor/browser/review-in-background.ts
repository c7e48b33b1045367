import type { Review, Reviewer } from "../conflicts/review";

let background: { worker: Worker; failed: Promise<undefined> } | undefined;

export function startReviewWorker() {
  if (!background) {
    const worker = new Worker(new URL("./review.worker.ts", import.meta.url));
    const failed = new Promise<undefined>((resolve) =>
      worker.addEventListener("error", (event) => {
        // The network may have gone while it loaded. The next merge tries again.
        event.preventDefault();
        worker.terminate();
        background = undefined;
        resolve(undefined);
      }),
    );
    background = { worker, failed };
  }
  return background;
}

/** Merges in a worker, so that the page loads no parser. If the worker could not load, a pause is better than no merge. */
export const reviewInBackground: Reviewer = async (sides) => {
  const { worker, failed } = startReviewWorker();
  const { port1, port2 } = new MessageChannel();
  const answer = await new Promise<Review | undefined>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    void failed.then(resolve);
    worker.postMessage(sides, [port2]);
  });
  port1.close();
  return answer ?? (await import("../conflicts/review")).review(sides);
};
