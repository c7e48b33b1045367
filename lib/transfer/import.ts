import { type Client, KeepbothError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { pathProblem } from "@/lib/paths";
import { FileUses } from "./file-uses";
import { type FindOptions, findFiles, isFound } from "./find-files";
import { importAttachments } from "./import-attachments";
import { importPages } from "./import-pages";
import { addMissing } from "./missing-links";
import { type FileResult, failed, type Report } from "./report";
import { type Job, type Progress, Run } from "./run";
import type { Source } from "./sources";
import { isEncoding } from "./zip/names";

/** `signal` stops the import after the requests in flight, so that the report is exact. */
export interface ImportOptions extends FindOptions {
  onProgress?: (progress: Progress) => void;
}

async function workspaceToWrite(client: Client): Promise<string> {
  const { workspace, user } = await client.accounts.session();
  if (!workspace) throw new KeepbothError("You are not signed in, so nothing was imported.");
  if (user?.role === "viewer") throw new KeepbothError("Viewers cannot import. Ask an admin for the editor role.");
  return workspace;
}

function checked({ to, encoding, signal }: ImportOptions): FindOptions {
  // `/` and `.` are the top of the tree.
  const folder = to?.replace(/^\.?(?:\/|$)/, "").replace(/\/$/, "");
  const problem = folder && pathProblem(folder);
  if (problem) throw new KeepbothError(`Nothing can be imported into that folder. ${problem}`);
  if (encoding !== undefined && !isEncoding(encoding)) {
    throw new KeepbothError(`${encoding} is not a known encoding. Some are shift_jis, gbk, euc-kr, cp866 and cp437.`);
  }
  return { to: folder, encoding, signal };
}

const resultOf = ({ path, outcome }: Job): FileResult => ({
  ...(outcome ?? failed("The import stopped before this file.")),
  path,
});

/** Imports the pages, then the other files, and then asks which links lead nowhere. Nothing is ever overwritten. */
export async function importFiles(client: Client, sources: Source[], options: ImportOptions = {}): Promise<Report> {
  const { signal, onProgress } = options;
  const finding = checked(options);
  const workspace = await workspaceToWrite(client);
  const found = await findFiles(sources, finding);
  const jobs: Job[] = found.filter(isFound);
  const [pages, attachments] = [jobs.filter(({ isPage }) => isPage), jobs.filter(({ isPage }) => !isPage)];
  const tell = (done: number) => onProgress?.({ done, total: jobs.length });
  const run = new Run(client, tell, signal);
  const uses = new FileUses(attachments);

  tell(0);
  if (!run.isStopped()) await importPages(run, pages, workspace, uses);
  await importAttachments(run, attachments, uses);
  const files = found.map((file) => (isFound(file) ? resultOf(file) : file));
  // After a stop, links to all that was not reached would be listed.
  if (run.stopped) return { files, stopped: run.stopped };
  return addMissing(client, files, signal).then(
    () => ({ files }),
    (error) => ({
      files,
      unchecked: `The links were not all checked. ${signal?.aborted ? "" : messageOf(error)}`.trim(),
    }),
  );
}
