export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** A random wait under a ceiling that doubles with each attempt, so that rivals spread out. */
export const jitteredDelay = (attempt: number, first: number, most: number) =>
  Math.random() * Math.min(most, first * 2 ** attempt);

/** Rivals collide within a round trip, so the slower the server or the network, the further they must spread. */
export function conflictDelay(attempt: number, roundTrip: number) {
  const unit = Math.min(200, Math.max(20, roundTrip));
  return jitteredDelay(attempt, unit, unit * 64);
}

export function retryAfter(response: Response | undefined): number {
  const header = response?.headers.get("retry-after");
  if (!header) return 0;
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}
