import fs from "node:fs";
import { basename, join } from "node:path";
import type { Client } from "@/lib/client";
import type { Session as SignIn } from "@/lib/contract/accounts";
import { pathKey, pathProblem } from "@/lib/paths";
import { causeOf } from "@/lib/transfer/disk";
import { isSystemError } from "./disk/read";
import { Scanner } from "./disk/scanner";
import { openRecords, ownPaths } from "./disk/state-folder";
import { DiskWriter } from "./disk/writer";
import { RemoteListing } from "./remote/listing";
import { Sender } from "./remote/sender";
import { type Settings, State } from "./state";
import type { Session } from "./survey";
import { legacyEncoding } from "./text/encoding";
import { type Choice, SyncRefused } from "./types";

export interface SyncOptions {
  to?: string;
  private?: boolean;
  suggest?: boolean;
  encoding?: string;
  message?: string;
  dryRun?: boolean;
  choices?: Choice[];
}

const format = 1;

function folderNamed(to: string): string {
  const folder = to.replace(/^\/+|\/+$/g, "");
  const problem = folder && pathProblem(folder);
  if (problem) throw new SyncRefused(`--to names no folder. ${problem}`);
  return folder;
}

/** An import of `notes` lands in a folder of that name, and syncing it with the top would make all of it twice. */
async function refuseImportedNamesake(client: Client, root: string) {
  const name = basename(root);
  if (pathProblem(name) || !fs.existsSync(root)) return;
  const here = new Set(fs.readdirSync(root).map(pathKey));
  const { items } = await client.tree.list({ folder: name }).page();
  if (here.has(pathKey(name)) || !items.some((entry) => here.has(pathKey(entry.name)))) return;
  throw new SyncRefused(
    `Keepboth has a folder ${name} with some of these files. Add --to "${name}" to sync with it, or --to / for the whole workspace.`,
  );
}

function isSuggesting({ token }: SignIn, last: Settings | undefined, { suggest }: SyncOptions) {
  if (token?.scope === "read" && suggest)
    throw new SyncRefused("A read-only token cannot suggest. Use a suggest-only one.");
  if (token?.scope === "suggest" && suggest === false)
    throw new SyncRefused("This token may only suggest. Leave out --no-suggest.");
  return suggest ?? (token?.scope === "suggest" || last?.suggests);
}

async function settingsFor(
  client: Client,
  signIn: SignIn,
  root: string,
  last: Settings | undefined,
  options: SyncOptions,
) {
  const workspace = signIn.workspace as string;
  const folder = options.to === undefined ? (last?.folder ?? "") : folderNamed(options.to);
  const startAgain = `To start again with no memory of earlier runs, delete ${join(root, ".keepboth")}.`;
  if (last && last.format > format) throw new SyncRefused("A later release of Keepboth syncs this folder. Upgrade.");
  if (last && last.workspace !== workspace) {
    throw new SyncRefused(`${root} is synced with another workspace. Give its address with --url. ${startAgain}`);
  }
  if (last && pathKey(last.folder) !== pathKey(folder)) {
    throw new SyncRefused(
      `${root} is synced with ${last.folder || "the whole workspace"}. Leave out --to. ${startAgain}`,
    );
  }
  if (!last && options.to === undefined) await refuseImportedNamesake(client, root);
  const encoding = options.encoding === undefined ? last?.encoding : legacyEncoding(options.encoding);
  if (options.encoding !== undefined && !encoding) {
    throw new SyncRefused("--encoding takes a name such as windows-1252 or shift_jis. UTF-8 and UTF-16 need none.");
  }
  const withPrivate = options.private ?? last?.withPrivate ?? false;
  const cursor = last?.cursor ?? (await client.changes({ cursor: "now" })).next;
  const suggests = isSuggesting(signIn, last, options);
  return { format, workspace, folder: last?.folder ?? folder, withPrivate, suggests, encoding, cursor };
}

/** Locks a folder, making it if need be. Close its state's records to let go. */
export async function openFolder(client: Client, folder: string, options: SyncOptions = {}): Promise<Session> {
  const { dryRun: isDryRun = false, choices = [] } = options;
  let state: State | undefined;
  try {
    if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory())
      throw new SyncRefused(`${folder} is not a folder.`);
    if (!isDryRun) fs.mkdirSync(folder, { recursive: true });
    const root = fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder;
    state = new State(openRecords(root, isDryRun));
    const signIn = await client.accounts.session();
    const settings = await settingsFor(client, signIn, root, state.settings, options);
    state.settings = settings;
    const parts = {
      sender: new Sender(client, options.message),
      author: { user_id: signIn.user?.id ?? null, token_name: signIn.token?.name ?? null },
      writer: new DiskWriter(root, join(root, ownPaths.work), state),
      scanner: new Scanner(root, state.records),
      listing: new RemoteListing(client, settings.folder),
    };
    return { root, settings, state, client, isDryRun, choices, ...parts };
  } catch (error) {
    state?.records.close();
    throw isSystemError(error) ? new SyncRefused(`Could not open ${folder}: ${causeOf(error)}.`) : error;
  }
}
