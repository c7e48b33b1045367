import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { ApiError, type ItemRef } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import type { Located } from "@/lib/contract/locations";
import { isoOf, savedAt } from "./dates";
import type { FileUses } from "./file-uses";
import { failed, type ImportResult } from "./report";
import { type Job, type Ready, type Run, whyLeft } from "./run";
import { Unreadable } from "./unreadable";

interface Attachment extends Ready {
  content: Uint8Array;
  modified?: number;
}

const group = { files: 50, bytes: 16 * 1024 * 1024 };

const pageIsMissing = "It belongs to a private page that was not imported, so it was kept from the team.";

const pageIsUnread = ({ path }: Job) =>
  `It was kept from the team, because it may belong to ${path}, which could not be read and may be private. Mend or remove that page, then import again.`;

/** The page that a file was imported as. One that failed may name another page, which is in its way. */
const itemOf = (page?: Job) => (page?.outcome?.kind === "failed" ? undefined : page?.outcome?.item);

async function read(job: Job): Promise<Attachment> {
  const file = await job.open();
  if (file.size > limits.fileBytes) throw new Unreadable("It is over the limit of 100 MB for a file.");
  return { job, bytes: file.size, content: await file.read(0, file.size), modified: file.modified };
}

function compare({ content }: Attachment, found: Located[]): ImportResult | undefined {
  if (found.length === 0) return undefined;
  const etag = `"${bytesToHex(sha256(content))}"`;
  const same = found.find((one) => one.kind === "file" && one.etag === etag);
  if (same) return { kind: "unchanged", storedAt: same.path };
  const other = found.find(({ kind, moved }) => kind === "file" || !moved);
  return other && failed(whyLeft(other));
}

/** Stores the pictures and other files that are new. It runs after the pages, which decide who may see each. */
export function importAttachments(run: Run, jobs: Job[], uses: FileUses) {
  const { client } = run;
  const asked = new Map<Job, Promise<boolean>>();

  /** A page that was there already may have been made private since, or opened to the team. */
  function isPrivateNow(page: Job, asStated: boolean): Promise<boolean> | boolean {
    const { item, kind } = page.outcome ?? {};
    if (!item || kind === "created" || (kind === "failed" && asStated)) return asStated;
    const answer =
      asked.get(page) ?? client[item.collection].sharing(item.id).then((is) => is.visibility === "private");
    asked.set(page, answer);
    return answer;
  }

  /** The page whose readers alone may see the file. */
  async function ownerOf(file: Job): Promise<{ item?: ItemRef; isPrivate: boolean; unread?: Job }> {
    const { exported } = file;
    const stated = exported?.item === undefined ? undefined : uses.exportedAs(exported.item);
    if (exported && !exported.visibility) return { item: itemOf(stated), isPrivate: false };
    const owners: Job[] = stated && (await isPrivateNow(stated, true)) ? [stated] : [];
    for (const { page, isPrivate, isSure } of uses.of(file)) {
      if (await isPrivateNow(page, isPrivate)) owners.push(page);
      else if (isSure && !exported) return { isPrivate: false };
    }
    if (!exported && owners.length === 0 && uses.unreadPage) return { isPrivate: true, unread: uses.unreadPage };
    return { item: owners.map(itemOf).find(Boolean), isPrivate: !!exported || owners.length > 0 };
  }

  async function store(file: Attachment): Promise<ImportResult | undefined> {
    const { job, content, modified } = file;
    const { item, isPrivate, unread } = await ownerOf(job);
    if (isPrivate && !item) return failed(unread ? pageIsUnread(unread) : pageIsMissing);
    try {
      const modifiedAt = job.exported?.modified_at ?? isoOf(savedAt(modified));
      const { path } = await client.files.put(job.target, content, { item, modifiedAt });
      return { kind: "created", storedAt: path, note: job.note };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 403 && !item) run.stopped = error.message;
      // Another import of the same files may have come first.
      const [again] = error.status === 412 ? await run.locate([file]) : [];
      return compare(file, again?.found ?? []) ?? run.failure(error);
    }
  }

  async function send(files: Attachment[]) {
    const queues = (await run.locate(files)).map((file) => [file]);
    await run.inParallel(queues, async (file) => compare(file, file.found) ?? store(file));
  }
  return run.inGroups(jobs, { group, read, send });
}
