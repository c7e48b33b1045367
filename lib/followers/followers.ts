import type { Database, DatabaseLocation } from "@/db/database";
import type { Follower } from "./follower";
import { followers } from "./registry";
import { FollowerRunner } from "./runner";
import { FollowerThread } from "./thread";

/** Runs every follower in the registry for one server. `workerFile` is the build of `worker.ts`. */
export function startFollowers(
  database: Database,
  { dataDir, databaseUrl }: DatabaseLocation,
  workerFile: string,
  onError: (error: unknown, follower: string) => void,
) {
  const started = followers.map((follower) => {
    const { name } = follower;
    const thread = new FollowerThread(workerFile, { name, location: { dataDir, databaseUrl } });
    return { name, thread, runner: new FollowerRunner(database, follower, thread, (error) => onError(error, name)) };
  });
  return {
    /** Resolves once `follower` has stored every change acknowledged so far, by any process. */
    async catchUp(follower: Follower) {
      // By name, because Next.js bundles its own copy of the follower.
      const found = started.find(({ name }) => name === follower.name);
      if (!found) throw new Error(`The follower ${follower.name} is not in the registry.`);
      await found.runner.catchUp();
    },
    async close() {
      await Promise.all(started.map(({ runner, thread }) => runner.close().then(() => thread.close())));
    },
  };
}

export type Followers = ReturnType<typeof startFollowers>;
