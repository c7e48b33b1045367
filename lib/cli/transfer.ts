import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { OperatorError } from "@/lib/server/settings";
import { bytesOnDisk, causeOf, sourcesOnDisk } from "@/lib/transfer/disk";
import type { Progress } from "@/lib/transfer/import";
import { byNote, byReason, type FileResult, isSuccess, overlapOf, summaryOf } from "@/lib/transfer/report";
import { archiveName } from "@/lib/transfer/write-markdown";
import { connect, urlOption } from "./connect";

const counted = (count: number) => count.toLocaleString("en");

/** A file's name must not be able to send commands to the terminal. */
const printable = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");

function showProgress(text: string) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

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

/** The first Ctrl+C ends the work in good order, and a second ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}

const excerptCharacters = 100;

function excerpt(text: string): string {
  const characters = [
    ...text
      .trim()
      .slice(0, excerptCharacters * 4)
      .replace(/\s+/g, " "),
  ];
  const cut = characters.length > excerptCharacters ? "…" : "";
  return characters.length === 0 ? "(nothing)" : characters.slice(0, excerptCharacters).join("") + cut;
}

function linesOf(file: FileResult): string[] {
  const places = (overlapOf(file)?.locations ?? []).flatMap(({ where, mine, theirs }) => [
    `    ${where}`,
    `      in the file: ${excerpt(mine)}`,
    `      in Keepboth: ${excerpt(theirs)}`,
  ]);
  return [`  ${file.path}`, ...places];
}

const settleAdvice = " Import it in the app to choose what stays, or make these places agree and import it again.";

function listing(heading: string, groups: [text: string, files: FileResult[]][]): string {
  return groups
    .flatMap(([text, files]) => [
      `${heading}: ${text}${files.some(overlapOf) ? settleAdvice : ""}`,
      ...files.flatMap(linesOf),
    ])
    .map((line) => `${printable(line)}\n`)
    .join("");
}

async function runImport(paths: string[], options: { url?: string }) {
  const sources = await sourcesOnDisk(paths).catch((error) => {
    throw new OperatorError(error.message);
  });
  // Loaded here, so that the other commands start without the zip, YAML and Markdown readers.
  const { importFiles } = await import("@/lib/transfer/import");
  const report = await importFiles(await connect(options), sources, {
    signal: interruption(),
    onProgress: importProgress(),
  });
  showProgress("");
  process.stdout.write(listing("Skipped", byReason(report, "skipped")) + listing("Note", byNote(report)));
  process.stderr.write(listing("Not imported", byReason(report, "failed")));
  if (report.stopped) console.error(report.stopped);
  console.log(summaryOf(report));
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
    const { countEntries } = await import("@/lib/transfer/zip/read");
    // Some proxies pass a broken download on as a finished one.
    const count = await countEntries(await bytesOnDisk(partial));
    checkUnused();
    await rename(partial, file);
    showProgress("");
    console.log(`Exported ${counted(count)} ${count === 1 ? "item" : "items"} to ${file}.`);
  } catch (error) {
    showProgress("");
    rmSync(partial, { force: true });
    throw error instanceof OperatorError ? error : exportFailure(error as Error, file);
  }
}

export function addTransferCommands(program: Command) {
  program
    .command("import")
    .description("import Markdown files, folders or zips, through the API; reads KEEPBOTH_TOKEN")
    .argument("<path...>")
    .addOption(urlOption())
    .action(runImport);

  program
    .command("export")
    .description("save all that you may read as a zip of Markdown files, through the API; reads KEEPBOTH_TOKEN")
    .argument("[file]", "where to save it (default: keepboth-DATE.zip)")
    .addOption(urlOption())
    .option("--force", "replace the file if it exists")
    .action(runExport);
}
