import type { LiveClient } from "@/lib/live/client/live-client";
import type { WorkingCopy } from "../session/working-copy";

const waitMilliseconds = 5000;

/** Waits until the text on screen is the server's. Throws an error whose message is for the person. */
export function untilConfirmed(copy: WorkingCopy, client: LiveClient): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      stop();
      reject(new Error("The live text is not in step with the server. Try again once you are connected."));
    }, waitMilliseconds);
    const check = () => {
      if (!copy.getState().joined || client.status !== "together" || !client.isConfirmed) return;
      stop();
      clearTimeout(timer);
      resolve();
    };
    const stop = copy.subscribe(check);
    check();
  });
}
