import type { Command } from "commander";
import { urlOption } from "./connect";

const collect = (path: string, earlier: string[] = []) => [...earlier, path];

/** `umask` is the one that the process started with: synced files are the person's own, and not the database. */
export function addSyncCommand(program: Command, umask: number) {
  program
    .command("sync")
    .description("keep a folder and the workspace in step, both ways, through the API; reads KEEPBOTH_TOKEN")
    .argument("<dir>")
    .option("--to <folder>", "the workspace's folder to sync with; remembered (default: the whole workspace)")
    .option("--watch", "go on, and sync whenever either side changes")
    .option("--dry-run", "say what would happen, and change nothing")
    .option("--suggest", "send edits as suggestions, as a suggest-only token always does; remembered")
    .option("--no-suggest", "stop doing so, and save the edits that are still undecided")
    .option("--message <text>", "what the history says of the versions that this makes, or what its suggestions say")
    .option("--keep-mine <path>", "settle the overlaps in this file or folder with the local text", collect)
    .option("--keep-theirs <path>", "settle them with Keepboth's text", collect)
    .option("--allow-deletions", "go ahead even if much of either side would be deleted")
    .option("--private", "sync private pages and their files too; remembered")
    .option("--no-private", "stop doing so, and remove their files from the folder")
    .option("--encoding <name>", "of pages that are not UTF-8 or UTF-16, such as windows-1252; remembered")
    .addOption(urlOption())
    .action(async (folder, options) => {
      process.umask(umask);
      // Loaded here, so that the other commands start without the merge and the Markdown readers.
      await (await import("./run-sync")).runSync(folder, options);
    });
}
