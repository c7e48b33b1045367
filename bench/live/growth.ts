import { statSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import { ChangeSet } from "@codemirror/state";
import { type DatabaseLocation, openDatabase } from "@/db/database";
import { findLive } from "@/db/live/items";
import { appendSteps } from "@/db/live/steps";
import { deleteExpired } from "@/db/queries/expired";
import { localCaller } from "@/lib/access/caller";
import { checkpoint } from "@/lib/content/live/checkpoint";
import { setLive } from "@/lib/content/live/setting";
import { addItem } from "@/lib/content/writing/items";
import { followers } from "@/lib/followers/registry";
import { followToEnd } from "@/lib/followers/steps";

const [typists, keysPerSecond] = [3, 8];

/**
 * Megabytes that an hour of typing by three adds to a new SQLite file, with the search index. The server's own
 * functions store it, on a clock that is moved by hand.
 */
export async function growthInAnHour(
  location: DatabaseLocation,
  body: string,
  keys: string,
  checkpointSeconds: number,
) {
  let database = await openDatabase(location);
  const writer = { database, caller: localCaller };
  const ref = {
    collection: "documents",
    id: (await addItem(writer, "documents", { title: "Meeting", body })).id,
  } as const;
  await setLive(writer, ref, "any", true);
  const measure = async () => {
    for (const follower of followers) await followToEnd(database, follower);
    await database.close();
    return statSync(join(location.dataDir, "keepboth.db")).size / 1e6;
  };
  const before = await measure();
  database = await openDatabase(location);

  let length = body.length;
  const places = Array.from({ length: typists }, (_, index) => Math.floor((length * index) / typists));
  const nextStep = (step: number) => {
    const typist = step % typists;
    const insert = keys[(typist * 30_000 + Math.floor(step / typists)) % keys.length];
    const changes = JSON.stringify({ body: ChangeSet.of({ from: places[typist] ?? 0, insert }, length++) });
    for (let later = typist; later < typists; later++) (places[later] as number)++;
    const author = { connection: "connection-1", user_id: null, name: `Typist ${typist}` };
    return {
      item_key: 1,
      step,
      ...author,
      caller: "",
      editor: "",
      count: step,
      stored_at: new Date().toISOString(),
      changes,
    };
  };
  mock.timers.enable({ apis: ["Date"], now: Date.now() });
  for (let second = checkpointSeconds; second <= 3600; second += checkpointSeconds) {
    await database.write(async (tx) => {
      const live = await findLive(tx, 1);
      const count = typists * keysPerSecond * checkpointSeconds;
      if (live)
        await appendSteps(
          tx,
          live,
          Array.from({ length: count }, (_, index) => nextStep(live.step + 1 + index)),
        );
      await checkpoint(tx, ref);
      if (second % 60 === 0) await deleteExpired(tx);
    });
    if (second % 600 === 0) for (const follower of followers) await followToEnd(database, follower);
    mock.timers.tick(checkpointSeconds * 1000);
  }
  mock.timers.reset();
  return (await measure()) - before;
}
