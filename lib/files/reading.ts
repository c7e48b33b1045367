import { setImmediate as nextTurn } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { findChunk } from "@/db/queries/contents";
import { findFileVersion, listFilesAt, listFileVersions } from "@/db/queries/files";
import { findPublishedFile } from "@/db/queries/published-files";
import type { FileContent } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import type { PageQuery } from "@/lib/contract/fields";
import type { Visibility } from "@/lib/contract/items";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import { nameOf, pathKey } from "@/lib/paths";
import { itemOf, tagOf } from "./presenters";
import { missingFile } from "./refusals";

/** Bytes that a caller may read, and the name to serve them under. */
export interface Download extends FileContent {
  name: string;
  etag: string;
  audience: Visibility | "public";
}

function downloadOf(found: FileContent, name: string, audience: Download["audience"]): Download {
  const { hash, size, modified_at } = found;
  return { hash, size, modified_at, etag: tagOf(found), name, audience };
}

export async function getFile(db: Db, caller: Caller, path: string): Promise<Download> {
  const [file] = await listFilesAt(db, pathKey(path), caller.userId);
  if (!file) throw missingFile();
  return downloadOf(file, nameOf(file.path), file.visibility);
}

/** The name comes from the caller, so that a page's old version shows a picture as it was named then. */
export async function getFileVersion(db: Db, caller: Caller, { version, name }: { version: string; name: string }) {
  const found = await findFileVersion(db, version, caller.userId);
  if (!found) throw missingFile();
  return downloadOf(found, name, found.visibility);
}

export async function getPublicFile(db: Db, address: { id: number; version: string; name: string }) {
  const found = await findPublishedFile(db, address);
  if (!found) throw new Refusal("not-found", "Nothing is published here. The article may have been withdrawn.");
  return downloadOf(found, address.name, "public");
}

export async function getFileVersions(db: Db, caller: Caller, query: PageQuery & { path: string }) {
  return toPage(
    await listFileVersions(db, pathKey(query.path), caller.userId, query),
    query.limit,
    ({ seq }) => seq,
    ({ seq: _seq, hash, collection, item_id, ...version }) => ({
      ...version,
      item: itemOf({ collection, item_id }),
      etag: tagOf({ hash }),
    }),
  );
}

/** The bytes from `start` up to `end`, a chunk at a time. No transaction stays open in between. */
export async function* bytesOf(db: Db, hash: string, start: number, end: number): AsyncGenerator<Uint8Array> {
  for (let offset = start; offset < end; ) {
    // SQLite answers without yielding, so a quick reader would hold up every other request.
    if (offset > start) await nextTurn();
    const chunk = await findChunk(db, hash, offset);
    const bytes = chunk?.bytes.subarray(offset - chunk.place, end - chunk.place);
    if (!bytes?.length) throw new Error("A file was erased while it was being read.");
    offset += bytes.length;
    yield bytes;
  }
}
