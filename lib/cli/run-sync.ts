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

/** A path is taken as the shell completes it, or else from the synced folder. */
function choiceOf(folder: string, given: string, keep: Side): Choice {
  const path = [resolve(given), resolve(folder, given)]
    .filter((file) => existsSync(file))
    .map((file) => relative(folder, file).replaceAll(sep, "/"))
    .find((inside) => !isAbsolute(inside) && !/^\.\.(\/|$)/.test(inside));
  if (path === undefined) throw new SyncRefused(`--keep-${keep} names ${given}, which is not in ${folder}.`);
  return { path, keep };
}

async function sync(folder: string, options: Options, choices: Choice[]) {
  const session = await openFolder(await connect(options), folder, { ...options, choices });
  const report = new SyncReport(folder, options);
  const passOptions = { allowDeletions: options.allowDeletions, signal: interruption(), onDone: report.done };
  try {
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
