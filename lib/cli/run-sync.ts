import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { message as messageSchema } from "@/lib/contract/fields";
import { OperatorError } from "@/lib/server/settings";
import { offerChoices } from "@/lib/sync/disk/choices";
import { FolderBusy } from "@/lib/sync/disk/state-folder";
import { openFolder, type SyncOptions } from "@/lib/sync/open";
import { Pass } from "@/lib/sync/pass";
import { type Choice, type Side, SyncRefused } from "@/lib/sync/types";
import { connect } from "./connect";
import { printable } from "./import-report";
import { SyncReport } from "./sync-report";
import { interruption } from "./terminal";

interface Options extends SyncOptions {
  url?: string;
  watch?: boolean;
  allowDeletions?: boolean;
  keepMine?: string[];
  keepTheirs?: string[];
}

const notInFolder = (folder: string, given: string, keep: Side) =>
  new SyncRefused(`--keep-${keep} names ${given}, which is not in ${folder}.`);

/** A path is taken as the shell completes it, or else from the synced folder. Keepboth's side may be of a deleted file. */
function choiceOf(folder: string, given: string, keep: Side): Choice {
  const places = [resolve(given), resolve(folder, given)];
  const path = [...places.filter((file) => existsSync(file)), ...(keep === "theirs" ? places : [])]
    .map((file) => relative(folder, file).replaceAll(sep, "/"))
    .find((inside) => !isAbsolute(inside) && !/^\.\.(\/|$)/.test(inside));
  if (path === undefined) throw notInFolder(folder, given, keep);
  return { path, keep };
}

async function sync(folder: string, options: Options, choices: Choice[]) {
  const session = await openFolder(await connect(options), folder, { ...options, choices });
  const report = new SyncReport(folder, options);
  const passOptions = { allowDeletions: options.allowDeletions, signal: interruption(), onDone: report.done };
  try {
    const synced = [...session.state.pairs.values()];
    const unknown = choices.find(
      ({ path }) => !existsSync(resolve(folder, path)) && !synced.some((pair) => pair.path === path),
    );
    if (unknown) throw notInFolder(folder, unknown.path, unknown.keep);
    if (options.watch) {
      const { watchFolder } = await import("@/lib/sync/watch");
      await watchFolder(session, { ...passOptions, onResult: report.result, onPause: report.pause });
    } else report.result(await new Pass(session, passOptions).run());
    if (report.needsPerson) process.exitCode = 1;
  } catch (error) {
    throw error === passOptions.signal.reason ? new SyncRefused("Stopped. Run it again to finish.") : error;
  } finally {
    session.state.records.close();
  }
}

export async function runSync(folder: string, options: Options) {
  try {
    if (options.watch && options.dryRun) throw new SyncRefused("Give either --watch or --dry-run.");
    const fault = messageSchema.safeParse(options.message).error?.issues[0];
    if (fault) throw new SyncRefused(`--message ${fault.message}.`);
    const choices = [
      ...(options.keepMine ?? []).map((path) => choiceOf(folder, path, "mine")),
      ...(options.keepTheirs ?? []).map((path) => choiceOf(folder, path, "theirs")),
    ];
    await sync(folder, options, choices).catch(async (error) => {
      const isForWatcher = error instanceof FolderBusy && choices.length > 0 && !options.dryRun && !options.watch;
      if (!isForWatcher || !(await offerChoices(folder, choices))) throw error;
      console.log("The sync that is watching this folder has taken your choice, and prints what comes of it.");
    });
  } catch (error) {
    throw error instanceof SyncRefused ? new OperatorError(printable(error.message)) : error;
  }
}
