const parallelRequests = 8;

/** Works through a list, which may grow meanwhile. After a failure it starts no more, and waits for those under way. */
export async function inParallel<One>(list: One[], work: (one: One) => Promise<unknown>) {
  const running = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  for (let next = 0; running.size > 0 || (next < list.length && failures.length === 0); ) {
    if (next < list.length && failures.length === 0 && running.size < parallelRequests) {
      const task: Promise<unknown> = work(list[next++] as One)
        .catch((error) => failures.push(error))
        .finally(() => running.delete(task));
      running.add(task);
    } else await Promise.race(running);
  }
  if (failures.length > 0) throw failures[0];
}
