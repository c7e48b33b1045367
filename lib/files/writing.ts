import { randomBytes } from "node:crypto";
import type { Db, Tx } from "@/db/dialect";
import { scopeOf } from "@/db/paths/scope";
import { endTenure, insertTenure, tenureOf } from "@/db/paths/tenures";
import { insertFileChange } from "@/db/queries/file-changes";
import * as stored from "@/db/queries/files";
import type { Caller } from "@/lib/access/caller";
import { forbidden, requirePermission } from "@/lib/access/permissions";
import { canEdit, canErase } from "@/lib/access/policy";
import { requireFreePath } from "@/lib/content/paths/claims";
import { seesAllOf } from "@/lib/content/paths/place-item";
import { outsideTrash, permittedHead } from "@/lib/content/permitted";
import { commitSetting, keyReused, type Receipt, type Writer } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import type { StoredFile } from "@/lib/contract/files";
import { invalidField } from "@/lib/contract/refusal";
import { pathKey } from "@/lib/paths";
import { eraseVersions } from "./erasing";
import { presentFile, tagOf } from "./presenters";
import { admitsTag, checkGuard, type FileGuard, missingFile, staleFile } from "./refusals";
import type { Upload } from "./upload";

const randomId = () => randomBytes(16).toString("hex");

/** Where the caller sees several files at one path, the tag says which is meant. */
const meantBy = ({ ifMatch = "any" }: FileGuard, files: stored.FileRow[]) =>
  files.find((file) => admitsTag(ifMatch, tagOf(file))) ?? files[0];

/** The file that a write may change, if one is at the path. */
async function guardedFile(db: Db, caller: Caller, path: string, guard: FileGuard, mustExist: boolean) {
  const file = meantBy(guard, await stored.listFilesAt(db, pathKey(path), caller.userId));
  if (!file && mustExist) throw missingFile();
  if (file && !canEdit(caller, file)) throw forbidden(caller);
  checkGuard(caller, guard, file);
  return file as stored.FileRow;
}

async function change(tx: Tx, file: stored.FileRow, changes: Parameters<typeof stored.updateFileFrom>[2] = {}) {
  if (!(await stored.updateFileFrom(tx, file, changes))) throw staleFile(file);
}

async function place(tx: Tx, caller: Caller, file_key: number, path: string, scope: string, seq: number) {
  const placement = { path, scope, isNamed: true, isUnique: seesAllOf(caller, scope) };
  await insertTenure(tx, tenureOf({ file_key }, placement, seq));
}

interface Put {
  path: string;
  guard: FileGuard;
  item?: ItemRef;
  modified_at?: string;
}

async function checkPut(db: Db, caller: Caller, { path, guard, item: ref }: Put) {
  requirePermission(caller, "writer");
  const item = ref && outsideTrash(ref, await permittedHead(db, caller, ref, "edit"));
  const file: stored.FileRow | undefined = await guardedFile(db, caller, path, guard, false);
  // The caller would take the new bytes to be as private as that item.
  if (file && item && item.key !== file.item_key)
    throw invalidField("item", "is not the one that this file belongs to");
  if (!file) {
    await requireFreePath(db, caller, path).catch(async (taken) => {
      // Outside the lock, a file may have taken it just now, and that is a 412.
      await guardedFile(db, caller, path, guard, false);
      throw taken;
    });
  }
  return { file, item };
}

/** Creates or replaces a file. It is checked before a byte is read, and again as it is committed. */
export async function putFile(writer: Writer, put: Put, upload: Upload): Promise<StoredFile> {
  const { database, caller } = writer;
  await checkPut(database, caller, put);
  try {
    const { hash, size } = await upload.receive(database);
    return await commitSetting(writer, async (tx) => {
      const { file, item } = await checkPut(tx, caller, put);
      await upload.keep(tx, hash);
      if (file?.hash === hash) return presentFile(file);
      const content = { hash, size, modified_at: put.modified_at ?? new Date().toISOString() };
      const version = randomId();
      if (file) await change(tx, file, { ...content, version });
      const file_key =
        file?.key ??
        (await stored.insertFile(tx, { ...content, version, id: randomId(), item_key: item?.key ?? null }));
      const seq = await insertFileChange(tx, file_key, file ? "replaced" : "created", caller);
      await stored.insertFileVersion(tx, { ...content, id: version, file_key, seq });
      if (!file) await place(tx, caller, file_key, put.path, scopeOf(item), seq);
      return presentFile(await stored.findFile(tx, file_key, caller.userId));
    });
  } catch (error) {
    await upload.discard(database);
    throw error;
  }
}

export const moveFile = (writer: Writer, from: string, guard: FileGuard, path: string) =>
  commitSetting(writer, async (tx) => {
    const { caller } = writer;
    const file = await guardedFile(tx, caller, from, guard, true);
    if (file.path === path) return presentFile(file);
    await change(tx, file);
    const seq = await insertFileChange(tx, file.key, "moved", caller);
    // First, so that the file does not clash with itself.
    await endTenure(tx, { file_key: file.key }, seq);
    await requireFreePath(tx, caller, path);
    await place(tx, caller, file.key, path, scopeOf(file), seq);
    return presentFile({ ...file, path });
  });

/** Frees the path. The versions stay, for the pages that showed them. */
export const deleteFile = (writer: Writer, path: string, guard: FileGuard) =>
  commitSetting(writer, async (tx) => {
    const file = await guardedFile(tx, writer.caller, path, guard, true);
    await change(tx, file, { state: "deleted" });
    await endTenure(tx, { file_key: file.key }, await insertFileChange(tx, file.key, "deleted", writer.caller));
    return presentFile(file);
  });

/** Erases the file at a path, or one that was deleted from there, with all its versions. */
export const eraseFile = (writer: Writer, path: string, guard: FileGuard) =>
  commitSetting(writer, async (tx) => {
    const { caller } = writer;
    const file = meantBy(guard, [
      ...(await stored.listFilesAt(tx, pathKey(path), caller.userId)),
      ...(await stored.listDeletedFiles(tx, pathKey(path), caller.userId)),
    ]);
    if (!file) throw missingFile();
    if (!canErase(caller, file)) throw forbidden(caller, "Only an admin, or a private file's owner, may erase it.");
    checkGuard(caller, guard, file);
    await eraseVersions(tx, caller, file);
    return presentFile(file);
  });

/** The first answer again, so long as the caller may still read the file. A resent upload must hold the same bytes. */
export async function replayFile(db: Db, caller: Caller, receipt: Receipt, upload?: Upload): Promise<StoredFile> {
  const answer = receipt.answer as StoredFile;
  if (!(await stored.mayReadFile(db, answer.id, caller.userId))) throw missingFile();
  if (upload && tagOf(await upload.measure()) !== answer.etag) throw keyReused();
  return answer;
}
