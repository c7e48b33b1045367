import { ApiError, type Client, type ItemRef } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { numberedPath } from "@/lib/paths";
import { attachmentPath } from "./names";

export interface Attachment {
  id: string;
  file: File;
  /** Where it was last sent, and under which key. Sending it there again cannot store it twice. */
  tried?: { path: string; idempotencyKey: string };
}

const isTaken = (error: unknown) => error instanceof ApiError && [409, 412].includes(error.status);

const mostNamesRefused = 20;

/** Uploads a file under a free name near the page, and returns its path. */
export async function storeAttachment(
  { files }: Client,
  attachment: Attachment,
  page: { item: ItemRef; path: string },
  signal: AbortSignal,
): Promise<string> {
  const { id, file } = attachment;
  if (file.size > limits.fileBytes) throw new Error("A file may hold at most 100 MiB.");
  const wanted = attachmentPath(page.path, file.name, new Date());
  for (let [number, refused] = [1, 0]; ; number++) {
    if (!attachment.tried) {
      const path = number === 1 ? wanted : numberedPath(wanted, number);
      // A browser sends the whole file before it reads a refusal.
      if (await files.head(path, { signal })) continue;
      attachment.tried = { path, idempotencyKey: `${id}-${Date.now()}-${number}` };
    }
    const { path, idempotencyKey } = attachment.tried;
    try {
      return (await files.put(path, file, { item: page.item, idempotencyKey, signal })).path;
    } catch (error) {
      if (!isTaken(error) || ++refused === mostNamesRefused) throw error;
      attachment.tried = undefined;
    }
  }
}
