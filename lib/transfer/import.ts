import { ApiError, type BatchResult, type Client, ConnectionError, KeepbothError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { isTransient } from "@/lib/client/errors";
import { pathOf } from "@/lib/contract/collections";
import type { ImportedFile } from "@/lib/contract/imports";
import { type MarkdownFile, readMarkdown } from "./read-markdown";
import { type ExportedHere, reimport } from "./reimport";
import type { ImportResult, Report } from "./report";
import { type FoundFile, findFiles, type Source } from "./sources";

export interface Progress {
  done: number;
  total: number;
}

export interface ImportOptions {
  onProgress?: (progress: Progress) => void;
  /** Stops after the requests in flight, so that the report is exact. */
  signal?: AbortSignal;
}

interface Job {
  path: string;
  outcome?: ImportResult;
}

type Ready<File = MarkdownFile & { file?: ImportedFile }> = [job: Job, file: File];

/** Small enough to hold the write lock briefly, and to pass nginx's default limit of 1 MiB. */
const group = { files: 200, bytes: 512 * 1024 };
const parallelMerges = 4;

const failed = (reason: string): ImportResult => ({ kind: "failed", reason });
const notReached = failed("The import stopped before this file.");

/** Whether every later request would fail in the same way. */
const endsImport = (error: unknown) =>
  error instanceof ApiError ? [401, 429, 503].includes(error.status) : !isTooLargeForProxy(error);

const isTooLargeForProxy = (error: unknown) => error instanceof ConnectionError && error.status === 413;

class Import {
  stopped: string | undefined;

  constructor(private readonly client: Client) {}

  async send(ready: Ready[]) {
    const queues = new Map<string, Ready<ExportedHere>[]>();
    for (const [job, { origin, ...file }] of ready) {
      if (!origin) continue;
      const key = pathOf({ collection: file.collection, id: origin.id });
      queues.set(key, [...(queues.get(key) ?? []), [job, { ...file, origin }]]);
    }
    await this.create(ready.filter(([, file]) => !file.origin));
    // Files of one item go in order, one at a time.
    const remaining = queues.values();
    const work = async () => {
      for (const queue of remaining) for (const one of queue) await this.update(one);
    };
    await Promise.all(Array.from({ length: parallelMerges }, work));
  }

  private async create(ready: Ready[]) {
    if (ready.length === 0 || this.stopped) return;
    try {
      const results = await this.client.batch(ready.map(([, { file, ...text }]) => ({ op: "create", ...text })));
      for (const [index, [job]] of ready.entries()) {
        const { collection, id } = results[index] as BatchResult;
        job.outcome = { kind: "created", item: { collection, id } };
      }
    } catch (error) {
      if (error instanceof ApiError && error.status === 403) this.stopped = error.message;
      else if (ready.length === 1 || endsImport(error)) for (const [job] of ready) this.fail(job, error);
      else {
        // A batch is all or nothing, so halving it finds the file at fault and lets the others through.
        await this.create(ready.slice(0, ready.length >> 1));
        await this.create(ready.slice(ready.length >> 1));
      }
    }
  }

  private async update([job, file]: Ready<ExportedHere>) {
    if (this.stopped) return;
    try {
      job.outcome = await reimport(this.client, file);
    } catch (error) {
      this.fail(job, error);
    }
  }

  private fail(job: Job, error: unknown) {
    if (endsImport(error)) this.stopped = messageOf(error);
    if (isTooLargeForProxy(error)) job.outcome = failed("A proxy in front of Keepboth refused it as too large.");
    // A 429 or 503 may answer a resend, after a first try whose answer was lost.
    else if (error instanceof ApiError && !isTransient(error)) job.outcome = failed(error.message);
    else job.outcome = failed("No confirmation came, so it may have been imported. Check before you import it again.");
  }
}

async function workspaceToWrite(client: Client): Promise<string> {
  const { workspace, user } = await client.accounts.session();
  if (!workspace) throw new KeepbothError("You are not signed in, so nothing was imported.");
  if (user?.role === "viewer") throw new KeepbothError("Viewers cannot import. Ask an admin for the editor role.");
  return workspace;
}

/** A browser shows files from different folders under one name, which then tells none of them apart. */
function repeatedPaths(found: FoundFile[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { path } of found) (seen.has(path) ? repeated : seen).add(path);
  return repeated;
}

/** Imports in a stable order, reading one group of files while the group before it is sent. */
export async function importFiles(client: Client, sources: Source[], options: ImportOptions = {}): Promise<Report> {
  const { signal, onProgress } = options;
  const workspace = await workspaceToWrite(client);
  const found = await findFiles(sources, signal);
  const total = found.filter((file) => "read" in file).length;
  const repeated = repeatedPaths(found);
  const run = new Import(client);
  const jobs: Job[] = [];
  let sending = Promise.resolve();
  let ready: Ready[] = [];
  let [bytes, read] = [0, 0];

  const isStopped = () => {
    if (signal?.aborted) run.stopped ??= "The import was stopped.";
    return run.stopped !== undefined;
  };
  async function sendReady() {
    const done = read;
    await sending;
    if (!isStopped()) sending = run.send(ready).then(() => void (run.stopped || onProgress?.({ done, total })));
    [ready, bytes] = [[], 0];
  }

  onProgress?.({ done: 0, total });
  for (const file of found) {
    const job: Job = { path: file.path, outcome: "read" in file ? undefined : file };
    jobs.push(job);
    if (!("read" in file) || isStopped()) continue;
    try {
      const { content, file: identity } = await file.read();
      if (ready.length >= group.files || (bytes > 0 && bytes + content.length > group.bytes)) await sendReady();
      const markdown = readMarkdown(file.path, content, workspace);
      ready.push([job, { ...markdown, file: repeated.has(file.path) ? undefined : identity }]);
      bytes += content.length;
    } catch (error) {
      job.outcome = failed(messageOf(error));
    }
    read++;
  }
  await sendReady();
  await sending;
  return { files: jobs.map(({ path, outcome = notReached }) => ({ ...outcome, path })), stopped: run.stopped };
}
