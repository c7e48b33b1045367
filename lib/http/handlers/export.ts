import { exportAll } from "@/lib/content/reading/export";
import { limits } from "@/lib/contract/limits";
import { archiveName } from "@/lib/transfer/write-markdown";
import { handle } from "../handle";
import { attachment } from "../response/attachment";
import { reply } from "../response/reply";

/** A failure breaks the connection, so that a part is never taken for the whole. */
export const downloadAll = handle("GET /export", async ({ services, database, caller, connection }) => {
  const chunks = await exportAll(database, services.gate, caller);
  async function pull(stream: ReadableStreamDefaultController<Uint8Array>) {
    const { done, value } = await chunks.next().catch((error) => {
      services.log.error({ request_id: connection.requestId, error }, "export failed");
      throw new Error("The export failed.");
    });
    if (done) stream.close();
    else stream.enqueue(value);
  }
  const zip = new ReadableStream({ pull }, { highWaterMark: 0 });
  const headers = { ...attachment(archiveName()), "x-accel-buffering": "no" };
  // The largest item, as text and packed.
  return { ...reply("application/zip", zip, headers), heldBytes: limits.bodyBytes * 2 };
});
