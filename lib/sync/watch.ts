import fs from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { watch } from "chokidar";
import type { Change } from "@/lib/client";
import { isTransient } from "@/lib/client/errors";
import { isReviewAction } from "@/lib/contract/review-actions";
import { causeOf } from "@/lib/transfer/disk";
import { takeChoices } from "./disk/choices";
import { IgnoreRules } from "./disk/ignore-rules";
import { ownPaths } from "./disk/state-folder";
import { Pass, type PassOptions, type PassResult } from "./pass";
import type { Action } from "./plan/actions";
import { TooManyDeletions } from "./plan/deletions";
import { Lull } from "./suggesting/lull";
import type { Session } from "./survey";
import { SyncRefused } from "./types";

export interface WatchOptions extends PassOptions {
  signal: AbortSignal;
  onResult(result: PassResult): void;
  /** Hears why nothing is being synced for now. */
  onPause(reason: string): void;
}

/** Long enough for an editor to finish a save, which chokidar tells of only once in 50 ms. */
const settleMilliseconds = 80;

/** A look without being asked, for disks that tell of no changes, and for a server that was away. */
const lookMilliseconds = { idle: 30_000, away: 1000 };

/** Deletions add up for this long, since a folder that is being emptied may be seen in several passes. */
const deletionMilliseconds = 60_000;

function watchDisk(root: string, onChange: () => void) {
  const rules = new IgnoreRules(root);
  const isIgnored = (file: string, stats?: fs.Stats) => {
    const path = relative(root, file).replaceAll(sep, "/");
    if (path === "" || basename(file) === ".gitignore" || !stats) return false;
    return path !== ".keepboth" && !path.startsWith(ownPaths.choices) && rules.leavesOut(path, stats.isDirectory());
  };
  return watch(root, { ignored: isIgnored, ignoreInitial: true, followSymlinks: false, atomic: false }).on(
    "all",
    onChange,
  );
}

const concerns = ({ settings }: Session, { action }: Change) =>
  !isReviewAction(action) || (settings.suggests && action.startsWith("suggestion-"));

/** Syncs whenever either side changes, until the signal ends it. */
export async function watchFolder(session: Session, options: WatchOptions) {
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal, ended.signal]);
  let changed = new AbortController();
  const wake = () => changed.abort();
  signal.addEventListener("abort", wake);
  const watcher = watchDisk(session.root, wake).on("error", (error) => {
    options.onPause(`Not every file can be watched (${causeOf(error as Error)}), so some changes take 30 seconds.`);
  });
  async function followFeed() {
    const cursor = "now";
    for await (const change of session.client.watch({ cursor, signal, onFile: wake, onConnection: wake })) {
      if (concerns(session, change)) wake();
    }
  }
  const lull = new Lull();
  session.lull = lull;
  let { allowDeletions } = options;
  let deletions: { list: Action[]; until: number } = { list: [], until: 0 };
  try {
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    followFeed().catch((error) => ended.abort(error));
    while (!signal.aborted) {
      changed = new AbortController();
      if (!fs.existsSync(join(session.root, ownPaths.state))) {
        throw new SyncRefused(`${join(session.root, ownPaths.state)} is gone, so the sync has stopped.`);
      }
      session.choices.push(...takeChoices(session.root));
      if (Date.now() > deletions.until) deletions = { list: [], until: 0 };
      const counted = deletions.list.length;
      const started = Date.now();
      let patience = lookMilliseconds.idle;
      try {
        options.onResult(
          await new Pass(session, {
            ...options,
            signal,
            allowDeletions,
            deletions: allowDeletions ? [] : deletions.list,
          }).run(),
        );
        // These were given for what the person saw when they gave them.
        [allowDeletions, session.choices] = [false, []];
      } catch (error) {
        if (signal.aborted) break;
        if (!isTransient(error) && !(error instanceof TooManyDeletions)) throw error;
        if (isTransient(error)) patience = lookMilliseconds.away;
        options.onPause(
          (error as Error).message + (isTransient(error) ? " Trying again." : " For that, stop this sync first."),
        );
      }
      if (deletions.list.length > counted) deletions.until = Date.now() + deletionMilliseconds;
      patience = Math.max(0, Math.min(patience, lull.nextDue(started) - Date.now()));
      await setTimeout(patience, undefined, { signal: changed.signal }).catch(() => {});
      await setTimeout(settleMilliseconds);
    }
    ended.signal.throwIfAborted();
    // What was held back, or saved just now, goes before the watch ends.
    session.lull = undefined;
    if (session.settings.suggests) options.onResult(await new Pass(session, { onDone: options.onDone }).run());
  } finally {
    ended.abort();
    await watcher.close();
  }
}
