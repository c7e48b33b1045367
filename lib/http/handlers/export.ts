import { setImmediate } from "node:timers/promises";
import { nextToExport } from "@/db/queries/export";
import { findWorkspace } from "@/db/queries/workspace";
import { collections } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { archiveName, fileNameOf, writeMarkdown } from "@/lib/transfer/write-markdown";
import { type NewEntry, writeZip } from "@/lib/transfer/zip/write";
import { attachment } from "../attachment";
import { collectionOf, type Exchange, type Handler } from "../exchange";
import { reply } from "../reply";
import { outsideTrash, targetItem } from "../target";

export const getItemExport: Handler = async (exchange) => {
  const item = { ...outsideTrash(exchange, await targetItem(exchange)), collection: collectionOf(exchange) };
  const workspace = await findWorkspace(exchange.runtime.database);
  return reply("text/markdown; charset=utf-8", writeMarkdown(workspace.id, item), attachment(fileNameOf(item)));
};

async function* readableFiles({ runtime, caller }: Exchange, workspace: string): AsyncGenerator<NewEntry> {
  for (const collection of collections) {
    for (let afterId: number | undefined = 0; afterId !== undefined; ) {
      // SQLite answers without yielding, so a fast download would otherwise hold up every other request.
      await setImmediate();
      const isAdmitted = await runtime.gate.stillAdmitted([caller]);
      if (!isAdmitted(caller)) throw new Error("The caller lost access during the export.");
      const { rows, last } = await nextToExport(runtime.database, collection, caller.userId, afterId);
      for (const row of rows) {
        const content = Buffer.from(writeMarkdown(workspace, { ...row, collection }));
        yield { name: `${collection}/${fileNameOf(row)}`, modified: new Date(row.updated_at), content };
      }
      afterId = last;
    }
  }
}

/** Reads only as fast as the caller takes it. A failure breaks the connection before the zip's directory is sent. */
export const getExport: Handler = async (exchange) => {
  const { runtime, connection } = exchange;
  const chunks = writeZip(readableFiles(exchange, (await findWorkspace(runtime.database)).id));
  async function pull(stream: ReadableStreamDefaultController<Uint8Array>) {
    const { done, value } = await chunks.next().catch((error) => {
      runtime.log.error({ request_id: connection.requestId, error }, "export failed");
      throw new Error("The export failed.");
    });
    if (done) stream.close();
    else stream.enqueue(value);
  }
  const zip = new ReadableStream({ pull }, { highWaterMark: 0 });
  const headers = { ...attachment(archiveName()), "x-accel-buffering": "no" };
  // The largest item, as text and packed.
  return { ...reply("application/zip", zip, headers), heldBytes: limits.bodyBytes * 2 };
};
