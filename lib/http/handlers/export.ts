import { exportAll } from "@/lib/content/reading/export";
import { limits } from "@/lib/contract/limits";
import { archiveName } from "@/lib/transfer/names";
import { handle } from "../handle";
import { attachment } from "../response/attachment";
import { reply } from "../response/reply";
import { streamOf } from "../response/stream";

export const downloadAll = handle("GET /export", async (context) => {
  const { services, database, caller } = context;
  const zip = streamOf(context, "export", await exportAll(database, services.workers, services.gate, caller));
  const headers = { ...attachment(archiveName()), "x-accel-buffering": "no" };
  // The largest item, as text and packed.
  return { ...reply("application/zip", zip, headers), heldBytes: limits.bodyBytes * 2 };
});
