import { setImmediate } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { nextToExport } from "@/db/queries/export";
import { findWorkspace } from "@/db/queries/workspace";
import type { Caller } from "@/lib/access/caller";
import type { Gate } from "@/lib/access/gate";
import { collections, type ItemRef } from "@/lib/contract/collections";
import { fileNameOf, writeMarkdown } from "@/lib/transfer/write-markdown";
import { type NewEntry, writeZip } from "@/lib/transfer/zip/write";
import { outsideTrash, readableItem } from "../permitted";

export async function exportItem(db: Db, caller: Caller, ref: ItemRef) {
  const item = { ...outsideTrash(ref, await readableItem(db, caller, ref)), collection: ref.collection };
  return { name: fileNameOf(item), text: writeMarkdown((await findWorkspace(db)).id, item) };
}

async function* readableFiles(db: Db, gate: Gate, caller: Caller, workspace: string): AsyncGenerator<NewEntry> {
  for (const collection of collections) {
    for (let afterId: number | undefined = 0; afterId !== undefined; ) {
      // SQLite answers without yielding, so a fast download would otherwise hold up every other request.
      await setImmediate();
      const isAdmitted = await gate.stillAdmitted([caller]);
      if (!isAdmitted(caller)) throw new Error("The caller lost access during the export.");
      const { rows, last } = await nextToExport(db, collection, caller.userId, afterId);
      for (const row of rows) {
        const content = Buffer.from(writeMarkdown(workspace, { ...row, collection }));
        yield { name: `${collection}/${fileNameOf(row)}`, modified: new Date(row.updated_at), content };
      }
      afterId = last;
    }
  }
}

/** A zip of all that the caller may read, made only as fast as it is taken. A failure comes before its directory. */
export const exportAll = async (db: Db, gate: Gate, caller: Caller) =>
  writeZip(readableFiles(db, gate, caller, (await findWorkspace(db)).id));
