import { ApiError, type Client, type ItemRef } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { relativePath } from "@/lib/links/spelling";
import { folderOf, numberedPath } from "@/lib/paths";
import { attachmentPath } from "./names";

export interface Attachment {
  id: string;
  file: File;
  /** Where it was last sent, and under which key. Sending it there again cannot store it twice. */
  tried?: { path: string; idempotencyKey: string };
}

const isTaken = (error: unknown) => error instanceof ApiError && [409, 412].includes(error.status);

const mostNamesRefused = 20;

interface Page {
  item: ItemRef;
  path: string;
}

/** In one page, one spelling leads to one place: after a move, that of a free path may still lead to an older file. */
async function isSpokenFor(client: Client, { item, path }: Page, filePath: string, signal?: AbortSignal) {
  const target = relativePath(folderOf(path), filePath);
  const [link] = await client[item.collection].resolveLinks(item.id, [{ syntax: "url", target }], { signal });
  return !!link?.to;
}

/** Uploads a file under a free name near the page, and returns its path. */
export async function storeAttachment(
  client: Client,
  attachment: Attachment,
  page: Page,
  signal?: AbortSignal,
): Promise<string> {
  const { id, file } = attachment;
  if (file.size > limits.fileBytes) throw new Error("A file may hold at most 100 MiB.");
  const wanted = attachmentPath(page.path, file.name, new Date());
  for (let [number, refused] = [1, 0]; ; number++) {
    if (!attachment.tried) {
      const path = number === 1 ? wanted : numberedPath(wanted, number);
      // A browser sends the whole file before it reads a refusal.
      if ((await client.files.head(path, { signal })) || (await isSpokenFor(client, page, path, signal))) continue;
      attachment.tried = { path, idempotencyKey: `${id}-${Date.now()}-${number}` };
    }
    const { path, idempotencyKey } = attachment.tried;
    try {
      return (await client.files.put(path, file, { item: page.item, idempotencyKey, signal })).path;
    } catch (error) {
      if (!isTaken(error) || ++refused === mostNamesRefused) throw error;
      attachment.tried = undefined;
    }
  }
}
