import { AsyncLocalStorage } from "node:async_hooks";

/** Also lets work that outlives its request finish. */
const idleMilliseconds = 1000;

/**
 * Before Node 24, one use of an AsyncLocalStorage slows every later promise in the process, which costs an API call a
 * fifth of its time. Only Next.js and better-auth use any. This returns the function to run them in, and disables their
 * storages once neither has run for a moment. A storage enables itself when it is next used.
 */
export function releaseAsyncHooksWhenIdle() {
  const ours = new Set<AsyncLocalStorage<unknown>>();
  /** Seen to run at another time, as a tracing agent's would. */
  const others = new WeakSet<AsyncLocalStorage<unknown>>();
  let running = 0;
  let idleTimer: NodeJS.Timeout | undefined;

  // The libraries keep their storages to themselves.
  const { run } = AsyncLocalStorage.prototype;
  AsyncLocalStorage.prototype.run = function (this: AsyncLocalStorage<unknown>, ...args: Parameters<typeof run>) {
    (running > 0 || idleTimer ? ours : others).add(this);
    return run.apply(this, args);
  } as typeof run;

  function release() {
    idleTimer = undefined;
    for (const storage of ours) if (!others.has(storage)) storage.disable();
    ours.clear();
  }

  return async <Result>(work: () => Promise<Result>): Promise<Result> => {
    running++;
    clearTimeout(idleTimer);
    try {
      return await work();
    } finally {
      if (--running === 0) idleTimer = setTimeout(release, idleMilliseconds).unref();
    }
  };
}
