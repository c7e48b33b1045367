// The entry point of a follower's thread, built as dist/follower.js.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { connectAside } from "@/db/connect-aside";
import type { Db } from "@/db/dialect";
import { isUnavailable } from "@/db/errors";
import type { Follower } from "./follower";
import { followers } from "./registry";
import { type Steps, stepsOf } from "./steps";
import type { ThreadReply, ThreadRequest, ThreadSetup } from "./thread";

const port = parentPort as MessagePort;
const { name, location } = workerData as ThreadSetup;
const follower = followers.find((follower) => follower.name === name) as Follower;
let db: Db | undefined;
let steps: Steps | undefined;

async function run(step: keyof Steps): Promise<ThreadReply> {
  try {
    db ??= await connectAside(location);
    steps ??= stepsOf(db, follower);
    return { result: await steps[step]() };
  } catch (thrown) {
    // Only these fields: an error's class does not cross threads, and a database error carries the refused row.
    const { message, stack } = thrown as Error;
    return { failure: { message, stack, unavailable: isUnavailable(thrown) ? thrown.reason : undefined } };
  }
}

port.on("message", async (request: ThreadRequest) => {
  if (request !== "close") return port.postMessage(await run(request));
  await db?.sql.destroy();
  port.close();
});
