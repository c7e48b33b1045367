import { ApiError, type BatchResult, type Client } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import type { ImportedFile } from "@/lib/contract/imports";
import type { Located } from "@/lib/contract/locations";
import type { Text } from "@/lib/merge";
import { datesOf } from "./dates";
import { describeFile } from "./file-identity";
import type { FileUses } from "./file-uses";
import { importLimits } from "./limits";
import { type MarkdownFile, readMarkdown } from "./read-markdown";
import { editedBody, reimport } from "./reimport";
import { failed, type ImportResult, shownAs } from "./report";
import { endsImport, isPathTaken, type Job, type Ready, type Run, whyLeft } from "./run";
import { tooLarge } from "./unreadable";

interface Page extends Ready {
  text: MarkdownFile;
  modified?: number;
  identity?: ImportedFile;
}

/** Small enough to hold the write lock briefly, and to pass nginx's default limit of 1 MiB. */
const group = { files: 200, bytes: 512 * 1024 };

const editedSince = "It was imported before, and its page has been edited in Keepboth since. Those edits stay.";

/** A plain file's title follows from its text and name, so only an export's can differ by itself. */
const isEqual = (file: MarkdownFile, { title, body }: Text) =>
  editedBody(body, file.body) === body && (!file.exportedAs || file.title === title);

/** What becomes of a file whose path is taken or was. It is never written. */
async function compare(client: Client, { text }: Page, found: Located[]): Promise<ImportResult | undefined> {
  const pages = found.filter((one) => one.kind === "item");
  for (const { collection, id } of pages) {
    const current = await client[collection].get(id);
    const unchanged = { kind: "unchanged", ...shownAs(collection, current) } as const;
    if (isEqual(text, current)) return unchanged;
    if (current.version > 1 && isEqual(text, await client[collection].version(id, 1))) {
      return { ...unchanged, note: editedSince };
    }
  }
  const other = found.find(({ kind, moved }) => kind === "item" || !moved);
  return other && { ...failed(whyLeft(other)), ...(other.kind === "item" && shownAs(other.collection, other)) };
}

/** Leaves the pages that are not in the workspace yet. */
async function withoutKnown(run: Run, pages: Page[]): Promise<Page[]> {
  const located = await run.locate(pages);
  const known = located.filter(({ found }) => found.length > 0).map((page) => [page]);
  await run.inParallel(known, (page) => compare(run.client, page, page.found));
  return located.filter(({ job }) => !job.outcome);
}

async function create(run: Run, pages: Page[]) {
  if (pages.length === 0 || run.stopped) return;
  const dates = pages.map(({ text, modified }) => datesOf(text.dates, modified));
  const operations = pages.map(({ job, text: { collection, visibility, title, body } }, index) => {
    const { created_at, updated_at } = dates[index] ?? {};
    return { op: "create", collection, path: job.target, visibility, title, body, created_at, updated_at } as const;
  });
  try {
    const results = await run.client.batch(operations);
    for (const [index, { job }] of pages.entries()) {
      const result = results[index] as BatchResult;
      job.outcome = { kind: "created", ...shownAs(result.collection, result), note: job.note ?? dates[index]?.note };
    }
  } catch (error) {
    if (error instanceof ApiError && error.status === 403) run.stopped = error.message;
    else if (pages.length === 1 || endsImport(error)) {
      // Another import of the same files may have come first.
      const left = isPathTaken(error) ? await withoutKnown(run, pages) : pages;
      for (const { job } of left) job.outcome = run.failure(error);
    } else {
      // A batch is all or nothing, so halving it finds the file at fault and lets the others through.
      await create(run, pages.slice(0, pages.length >> 1));
      await create(run, pages.slice(pages.length >> 1));
    }
  }
}

async function send(run: Run, pages: Page[]) {
  await create(
    run,
    await withoutKnown(
      run,
      pages.filter(({ text }) => !text.origin),
    ),
  );
  // Files of one item go in order, one at a time.
  const queues = new Map<string, (Page & Pick<Required<MarkdownFile>, "origin">)[]>();
  for (const page of pages) {
    const { origin, collection } = page.text;
    if (!origin) continue;
    const key = pathOf({ collection, id: origin.id });
    queues.set(key, [...(queues.get(key) ?? []), { ...page, origin }]);
  }
  await run.inParallel([...queues.values()], ({ text, origin, identity }) =>
    reimport(run.client, { ...text, origin, file: identity }),
  );
}

/** A browser shows files from different folders under one name, which then tells none of them apart. */
function repeatedPaths(jobs: Job[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { path } of jobs) (seen.has(path) ? repeated : seen).add(path);
  return repeated;
}

/** Makes the pages that are new, merges those that were exported from here, and tells `uses` of each. */
export function importPages(run: Run, jobs: Job[], workspace: string, uses: FileUses) {
  const repeated = repeatedPaths(jobs);
  async function read(job: Job): Promise<Page> {
    let file: Awaited<ReturnType<Job["open"]>> | undefined;
    let content: Uint8Array | undefined;
    try {
      file = await job.open();
      if (file.size > importLimits.pageBytes) throw tooLarge();
      content = await file.read(0, file.size);
      const text = readMarkdown(job.path, content, workspace);
      uses.add(job, text);
      const identity = repeated.has(job.path) ? undefined : describeFile(file.location ?? job.path, file.modified);
      return { job, bytes: file.size, text, modified: file.modified, identity };
    } catch (error) {
      if (content) uses.addUnreadable(job, content);
      else await uses.addUnread(job, file);
      throw error;
    }
  }
  return run.inGroups(jobs, { group, read, send: (pages) => send(run, pages) });
}
