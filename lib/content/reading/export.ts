import { setImmediate } from "node:timers/promises";
import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { listAtPath } from "@/db/paths/lookups";
import { nextFilesToExport, nextToExport } from "@/db/queries/export";
import { findWorkspace } from "@/db/queries/workspace";
import type { Caller } from "@/lib/access/caller";
import type { Gate } from "@/lib/access/gate";
import { collections, type ItemRef } from "@/lib/contract/collections";
import { bytesOf } from "@/lib/files/reading";
import { type Source, withCurrentLinks } from "@/lib/links/item-links";
import { nameOf, numberedPath } from "@/lib/paths";
import { type ManifestEntry, manifestName, writeManifest } from "@/lib/transfer/manifest";
import { pagePathOnDisk, pathOnDisk } from "@/lib/transfer/names";
import { TakenPaths } from "@/lib/transfer/taken-paths";
import { type ExportedItem, writeMarkdown } from "@/lib/transfer/write-markdown";
import { type NewEntry, writeZip } from "@/lib/transfer/zip/write";
import { pauseIfLong } from "@/lib/workers/pace";
import type { Workers } from "@/lib/workers/workers";
import { checkpointAll, checkpointFor } from "../live/checkpoint";
import { outsideTrash, readableItem } from "../permitted";

type Named = { key: number; path: string; visibility: string | null };

type Write = (item: ExportedItem & Source) => Promise<string>;

/** Writes items with the links that work where their paths are now. */
async function markdownWriter(db: Db, workers: Workers, caller: Caller): Promise<Write> {
  const workspace = await findWorkspace(db);
  return async (item) =>
    writeMarkdown(workspace.id, { ...item, ...(await withCurrentLinks(db, workers, caller, item)) });
}

export async function exportItem(db: Database, workers: Workers, caller: Caller, ref: ItemRef) {
  await checkpointFor(db, caller, ref);
  const item = { ...outsideTrash(ref, await readableItem(db, caller, ref)), collection: ref.collection };
  const write = await markdownWriter(db, workers, caller);
  return { name: nameOf(pagePathOnDisk(item.path)), text: await write(item) };
}

async function* entriesOf(db: Db, gate: Gate, caller: Caller, write: Write): AsyncGenerator<NewEntry> {
  const taken = new TakenPaths();
  const manifest: ManifestEntry[] = [];
  async function beforeEachPage() {
    // SQLite answers without yielding, so a fast download would otherwise hold up every other request.
    await setImmediate();
    const isAdmitted = await gate.stillAdmitted([caller]);
    if (!isAdmitted(caller)) throw new Error("The caller lost access during the export.");
  }
  /** Where a private thing shares its path, the name goes to the one that links lead to. */
  async function nameFor(row: Named, holder: "item_key" | "file_key", onDisk: string) {
    const [first] = row.visibility === "private" ? await listAtPath(db, caller, row.path) : [];
    return taken.take(first && first[holder] !== row.key ? numberedPath(onDisk, 2) : onDisk);
  }

  for (const collection of collections) {
    for (let afterId: number | undefined = 0; afterId !== undefined; ) {
      await beforeEachPage();
      const { rows, last } = await nextToExport(db, collection, caller.userId, afterId);
      for (const row of rows) {
        await pauseIfLong(row.body);
        const name = await nameFor(row, "item_key", pagePathOnDisk(row.path));
        if (name !== row.path) manifest.push({ name, kind: "page", path: row.path });
        const content = Buffer.from(await write({ ...row, collection }));
        yield { name, modified: new Date(row.updated_at), content };
      }
      afterId = last;
    }
  }

  for (let afterKey: number | undefined = 0; afterKey !== undefined; ) {
    await beforeEachPage();
    const rows = await nextFilesToExport(db, caller.userId, afterKey);
    for (const row of rows) {
      const { path, hash, size, modified_at, collection, id, visibility } = row;
      const name = await nameFor(row, "file_key", pathOnDisk(path));
      manifest.push({
        name,
        kind: "file",
        path: name === path ? undefined : path,
        modified_at,
        item: collection ? `${collection}/${id}` : undefined,
        visibility: visibility === "private" ? visibility : undefined,
      });
      yield { name, modified: new Date(modified_at), content: bytesOf(db, hash, 0, size) };
    }
    afterKey = rows.at(-1)?.key;
  }
  yield { name: manifestName, modified: new Date(), content: Buffer.from(writeManifest(manifest)) };
}

/** A zip of all that the caller may read, made only as fast as it is taken. A failure comes before its directory. */
export async function exportAll(db: Database, workers: Workers, gate: Gate, caller: Caller) {
  await checkpointAll(db);
  return writeZip(entriesOf(db, gate, caller, await markdownWriter(db, workers, caller)));
}
