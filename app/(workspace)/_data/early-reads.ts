const keptMilliseconds = 1000;

const reads = new Map<string, Promise<unknown>>();

/** Starts the read that a screen is about to make under SWR's `key`. */
export function readEarly(key: string, read: () => Promise<unknown>) {
  const answer = read();
  // A failure is for whoever takes the read to report.
  answer.catch(() => {});
  reads.set(key, answer);
  setTimeout(() => reads.get(key) === answer && reads.delete(key), keptMilliseconds);
}

/** Each serves once. */
export function takeEarlyRead<Answer>(key: string) {
  const answer = reads.get(key) as Promise<Answer> | undefined;
  reads.delete(key);
  return answer;
}

export const forgetEarlyReads = () => reads.clear();
