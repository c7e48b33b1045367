import { ApiError, type Client, ConnectionError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { isTransient } from "@/lib/client/errors";
import type { Located } from "@/lib/contract/locations";
import type { FoundFile } from "./find-files";
import { failed, type ImportResult } from "./report";

export interface Progress {
  done: number;
  total: number;
}

export interface Job extends FoundFile {
  outcome?: ImportResult;
}

/** A job whose file has been read. */
export interface Ready {
  job: Job;
  bytes: number;
}

interface Steps<One> {
  /** How much is sent together. */
  group: { files: number; bytes: number };
  read(job: Job): Promise<One>;
  send(ready: One[]): Promise<void>;
}

const parallelRequests = 4;

const isTooLargeForProxy = (error: unknown) => error instanceof ConnectionError && error.status === 413;

/** Whether every later request would fail in the same way. */
export const endsImport = (error: unknown) =>
  error instanceof ApiError ? [401, 429, 503].includes(error.status) : !isTooLargeForProxy(error);

export const isPathTaken = (error: unknown) => error instanceof ApiError && error.problem.type.endsWith("/path-taken");

/** Why a file is left out whose path something else has, or had until it was moved. */
export function whyLeft({ kind, moved }: Located): string {
  const noun = kind === "item" ? "page" : "file";
  const cause = moved
    ? `It differs from the ${noun} that was moved from its path`
    : `A different ${noun} is at its path`;
  return `${cause}, so nothing was written. To have both, rename it or import it into another folder.`;
}

/** One import: its pace, and whether it has ended early. */
export class Run {
  /** Why no more is sent. */
  stopped: string | undefined;
  private read = 0;

  constructor(
    readonly client: Client,
    private readonly onDone: (done: number) => void,
    private readonly signal?: AbortSignal,
  ) {}

  isStopped(): boolean {
    if (this.signal?.aborted) this.stopped ??= "The import was stopped.";
    return this.stopped !== undefined;
  }

  /** Goes through the jobs in order, reading one group while the group before it is sent. */
  async inGroups<One extends Ready>(jobs: Job[], { group, read, send }: Steps<One>) {
    let sending = Promise.resolve();
    let ready: One[] = [];
    let bytes = 0;
    const sendReady = async () => {
      const done = this.read;
      await sending;
      if (!this.isStopped()) sending = send(ready).then(() => void (this.stopped || this.onDone(done)));
      [ready, bytes] = [[], 0];
    };
    for (const job of jobs) {
      if (this.isStopped()) break;
      try {
        const one = await read(job);
        if (ready.length >= group.files || (bytes > 0 && bytes + one.bytes > group.bytes)) await sendReady();
        ready.push(one);
        bytes += one.bytes;
      } catch (error) {
        job.outcome = failed(messageOf(error));
      }
      this.read++;
    }
    if (jobs.length > 0) await sendReady();
    await sending;
  }

  /** Works on a few queues at once, and on each in order. A job whose work throws has failed. */
  async inParallel<One extends Ready>(queues: One[][], work: (one: One) => Promise<ImportResult | undefined>) {
    const remaining = queues.values();
    const worker = async () => {
      for (const queue of remaining) {
        for (const one of queue) {
          if (this.stopped) return;
          one.job.outcome = await work(one).catch((error) => this.failure(error));
        }
      }
    };
    await Promise.all(Array.from({ length: parallelRequests }, worker));
  }

  /** Each job with what is at its path, or was moved from there. Nothing, if that cannot be asked. */
  async locate<One extends Ready>(ready: One[]): Promise<(One & { found: Located[] })[]> {
    if (ready.length === 0) return [];
    try {
      const found = await this.client.locate(ready.map(({ job }) => job.target));
      return ready.map((one, index) => ({ ...one, found: found[index] ?? [] }));
    } catch (error) {
      if (!isTooLargeForProxy(error)) this.stopped = messageOf(error);
      else if (ready.length === 1) for (const { job } of ready) job.outcome = this.failure(error);
      else {
        const half = ready.length >> 1;
        return [...(await this.locate(ready.slice(0, half))), ...(await this.locate(ready.slice(half)))];
      }
      return [];
    }
  }

  failure(error: unknown): ImportResult {
    if (endsImport(error)) this.stopped = messageOf(error);
    if (isTooLargeForProxy(error)) return failed("A proxy in front of Keepboth refused it as too large.");
    // A 429 or 503 may answer a resend, after a first try whose answer was lost.
    if (error instanceof ApiError && !isTransient(error)) return failed(error.message);
    return failed("No confirmation came, so it may have been imported. Import it again to be sure.");
  }
}
