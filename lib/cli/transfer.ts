import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { OperatorError } from "@/lib/server/settings";
import { bytesOnDisk, causeOf, sourcesOnDisk } from "@/lib/transfer/disk";
import { archiveName } from "@/lib/transfer/names";
import { isSuccess } from "@/lib/transfer/report";
import type { Progress } from "@/lib/transfer/run";
import { connect, urlOption } from "./connect";
import { printReport } from "./import-report";
import { counted, interruption, showProgress } from "./terminal";

/** One changing line on a terminal. A log gets a line for every thousand files. */
function importProgress() {
  let logged = 0;
  return ({ done, total }: Progress) => {
    const text = `Importing: ${counted(done)} of ${counted(total)} files`;
    showProgress(text);
    if (process.stderr.isTTY || done < logged + 1000) return;
    logged = done;
    console.error(text);
  };
}

async function runImport(paths: string[], options: { url?: string; to?: string; encoding?: string; quiet?: boolean }) {
  const sources = await sourcesOnDisk(paths).catch((error) => {
    throw new OperatorError(error.message);
  });
  // Loaded here, so that the other commands start without the zip, YAML and Markdown readers.
  const { importFiles } = await import("@/lib/transfer/import");
  const report = await importFiles(await connect(options), sources, {
    to: options.to,
    encoding: options.encoding,
    signal: interruption(),
    onProgress: importProgress(),
  });
  showProgress("");
  printReport(report, options);
  if (!isSuccess(report)) process.exitCode = 1;
}

async function* withProgress(chunks: AsyncIterable<Uint8Array>) {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    showProgress(`Exporting: ${(bytes / 1e6).toFixed(1)} MB`);
    yield chunk;
  }
}

function exportFailure(error: NodeJS.ErrnoException, file: string): OperatorError {
  const cause = error.syscall ? causeOf(error) : "the download ended early";
  return new OperatorError(`The export was not saved to ${file}: ${cause}.`);
}

/** Such as "12 items and 1 file". It fails for a zip that was cut short. */
async function contentsOf(zip: string): Promise<string> {
  const { listZip } = await import("@/lib/transfer/zip/read");
  const { readManifest } = await import("@/lib/transfer/manifest");
  const entries = await listZip(await bytesOnDisk(zip));
  const manifest = readManifest((await entries.pop()?.unpack()) ?? new Uint8Array());
  const files = manifest.filter(({ kind }) => kind === "file").length;
  const some = (count: number, noun: string) => `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;
  return some(entries.length - files, "item") + (files > 0 ? ` and ${some(files, "file")}` : "");
}

async function runExport(target: string | undefined, options: { url?: string; force?: boolean }) {
  const isFolder = target === undefined || (existsSync(target) && statSync(target).isDirectory());
  const file = isFolder ? join(target ?? ".", archiveName()) : target;
  const checkUnused = () => {
    if (existsSync(file) && !options.force) throw new OperatorError(`${file} exists. Add --force to replace it.`);
  };
  checkUnused();
  const client = await connect(options);
  const zip = await client.export({ signal: interruption() });
  // The name is taken only by a whole archive.
  const partial = `${file}.${randomUUID().slice(0, 8)}.part`;
  try {
    const output = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(withProgress(zip as AsyncIterable<Uint8Array>), output);
    // Some proxies pass a broken download on as a finished one.
    const contents = await contentsOf(partial);
    checkUnused();
    await rename(partial, file);
    showProgress("");
    console.log(`Exported ${contents} to ${file}.`);
  } catch (error) {
    showProgress("");
    rmSync(partial, { force: true });
    throw error instanceof OperatorError ? error : exportFailure(error as Error, file);
  }
}

export function addTransferCommands(program: Command) {
  program
    .command("import")
    .description("import Markdown, pictures, folders or zips, through the API; reads KEEPBOTH_TOKEN")
    .argument("<path...>")
    .option("--to <folder>", "the folder that it lands in, / for the top (default: one named as the folder or zip)")
    .option("--encoding <name>", "of file names in a zip that are not UTF-8, such as shift_jis")
    .option("--quiet", "list only what needs attention")
    .addOption(urlOption())
    .action(runImport);

  program
    .command("export")
    .description("save all that you may read as a zip of Markdown and files, through the API; reads KEEPBOTH_TOKEN")
    .argument("[file]", "where to save it (default: keepboth-DATE.zip)")
    .addOption(urlOption())
    .option("--force", "replace the file if it exists")
    .action(runExport);
}
