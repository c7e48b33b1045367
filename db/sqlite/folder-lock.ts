import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { isUnavailable } from "../errors";
import { translate } from "./handle";

const refusals = {
  shared: "a restore or a move is at work on it, so wait for that to end",
  alone: "a server or another command has it open, so stop that first",
};

/**
 * Every process shares the data folder, and a restore needs it alone. The lock is on a file of its own, since the
 * database may be damaged or gone, and the system drops it when its process dies. Returns a way to let go.
 */
export function lockFolder(dataDir: string, how: keyof typeof refusals): () => void {
  const lock = new Sqlite(join(dataDir, "keepboth.lock"), { timeout: 500 });
  try {
    lock.exec(how === "alone" ? "begin exclusive" : "begin; select * from sqlite_schema");
    return () => lock.close();
  } catch (thrown) {
    lock.close();
    const error = translate(thrown);
    throw isUnavailable(error) && error.reason === "locked" ? new Error(refusals[how]) : thrown;
  }
}
