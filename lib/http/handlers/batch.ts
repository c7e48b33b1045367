import { runBatch } from "@/lib/content/writing/batch";
import { replayBatch } from "@/lib/content/writing/replay";
import { handle } from "../handle";

export const writeBatch = handle(
  "POST /batch",
  async ({ writer, body }) => ({ results: await runBatch(writer, body) }),
  async ({ database, caller }, receipt) => ({ results: await replayBatch(database, caller, receipt) }),
);
