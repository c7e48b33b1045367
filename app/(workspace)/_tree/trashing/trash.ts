import { plural } from "@/app/_ui/plural";
import type { Toast } from "@/app/_ui/toast";
import { type Base, type Collection, ConflictError, type FileHead, type TreeEntry } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { etagOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { client } from "../../_data/client";
import { noteOwnWrite, rememberWrite } from "../../_data/item-cache";

type Page = Extract<TreeEntry, { kind: "item" }>;
type Trashed = Base & { collection: Collection };
type Show = (toast: Toast) => void;

/** What a folder held when the person looked. These versions guard what is done to it. */
export interface Contents {
  pages: Page[];
  files: FileHead[];
}

/** Leaves the browser a connection for the feed, and one for saves. */
const atOnce = 4;

/** One that fails does not stop the others. */
async function tryEach<Thing, Result>(things: Thing[], work: (thing: Thing) => Promise<Result>) {
  const [done, errors] = [[] as Result[], [] as unknown[]];
  for (let at = 0; at < things.length; at += atOnce) {
    for (const outcome of await Promise.allSettled(things.slice(at, at + atOnce).map(work))) {
      if (outcome.status === "fulfilled") done.push(outcome.value);
      else errors.push(outcome.reason);
    }
  }
  return { done, errors };
}

export async function contentsOf(path: string, signal: AbortSignal): Promise<Contents> {
  const [folders, pages, files] = [[path], [] as Page[], [] as string[]];
  for (const folder of folders) {
    for await (const entry of client.tree.list({ folder, limit: limits.pageSize, signal })) {
      if (entry.kind === "item") pages.push(entry);
      else (entry.kind === "folder" ? folders : files).push(entry.path);
    }
  }
  const { done, errors } = await tryEach(files, (file) => client.files.head(file, { signal }));
  if (errors.length > 0) throw errors[0];
  return { pages, files: done.filter((file) => file !== undefined) };
}

const trash = async ({ collection, id, version }: Page): Promise<Trashed> => ({
  ...(await client[collection].trash({ id, version, etag: etagOf(version) })),
  collection,
});

const reasonOf = (error: unknown) =>
  error instanceof ConflictError ? "Something has changed since you looked." : messageOf(error);

function undoOf(trashed: Trashed[], show: Show): Toast["action"] {
  async function run() {
    const { done, errors } = await tryEach(trashed, async (page) =>
      rememberWrite(page.collection, await client[page.collection].restore(page)),
    );
    noteOwnWrite();
    const rest = errors.length > 0 ? ` ${errors.length} could not be restored. ${reasonOf(errors[0])}` : "";
    show({ text: `Restored ${plural(done.length, "page")}.${rest}` });
  }
  return trashed.length > 0 ? { label: "Undo", run } : undefined;
}

export async function trashPage(page: Page, show: Show) {
  try {
    const isPublic = page.collection === "articles" && (await client.articles.publication(page.id)).published;
    const action = undoOf([await trash(page)], show);
    show({ text: `Moved “${page.title}” to the trash${isPublic ? ", and took its public page down" : ""}.`, action });
  } catch (error) {
    show({ text: `“${page.title}” was not moved to the trash. ${reasonOf(error)}` });
  }
  noteOwnWrite();
}

export async function trashContents({ pages, files }: Contents, show: Show) {
  const trashed = await tryEach(pages, trash);
  // A page that stays may need them.
  const deleted = await tryEach(trashed.errors.length > 0 ? [] : files, (file) => client.files.delete(file));
  const [error] = [...trashed.errors, ...deleted.errors];
  const kept = files.length - deleted.done.length;
  const stayed = [trashed.errors.length > 0 && plural(trashed.errors.length, "page"), kept > 0 && plural(kept, "file")];
  const sentences = [
    pages.length > 0 && `Moved ${plural(trashed.done.length, "page")} to the trash.`,
    deleted.done.length > 0 && `Deleted ${plural(deleted.done.length, "file")}.`,
    error !== undefined && `${stayed.filter(Boolean).join(" and ")} stayed. ${reasonOf(error)}`,
  ];
  noteOwnWrite();
  show({ text: sentences.filter(Boolean).join(" "), action: undoOf(trashed.done, show) });
}
