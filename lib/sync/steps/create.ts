import { isPageName } from "@/lib/transfer/file-kinds";
import { Unreadable } from "@/lib/transfer/unreadable";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { cannotSuggest } from "../suggesting/unsuggestable";
import { plainText } from "../text/encoding";
import { markedText, refuseConflictMarkers } from "../text/refusals";
import { isPage, itemOf, Overtaken, type Pair, refOf } from "../types";
import {
  type Context,
  isKeptByName,
  type Outcome,
  readPlanned,
  remotePathOf,
  requireValidPath,
  wasRefused,
} from "./context";
import { newPageOf } from "./new-page";
import type { OwnerOf } from "./private-files";
import { download } from "./reconcile-file";

type Creation = ActionOf<"create-there">;

export const createsPage = ({ file, replaces }: Creation) => (replaces ? isPage(replaces) : isPageName(file.path));

/** Thrown for a private file in a run that was not asked for those. */
export class LeftOut extends Error {}

const wasWithheld =
  "What last had this name was private, erased or taken from you. Delete the file, or keep it to send it to the team.";

function preparePage(context: Context, { file, replaces }: Creation, path: string) {
  const { bytes, modified } = readPlanned(context, file);
  const page = newPageOf(context, file.path, bytes);
  refuseConflictMarkers(page.body);
  if (replaces) page.collection = itemOf(replaces).collection;
  if (replaces?.isPrivate) page.visibility = "private";
  async function send() {
    const { id, version } = await context.sender.createPage(path, page, modified);
    return { ref: refOf({ collection: page.collection, id }), version: String(version) };
  }
  return { send, text: page.body, isPrivate: page.visibility === "private" };
}

function prepareFile(context: Context, { file, replaces }: Creation, path: string, ownerOf: OwnerOf) {
  const { bytes, modified } = readPlanned(context, file);
  refuseConflictMarkers(markedText(bytes));
  const owner = ownerOf(file);
  const isPrivate = owner !== undefined || replaces?.isPrivate === true;
  if (isPrivate && !owner?.pair && context.settings.withPrivate && !context.isDryRun) {
    throw new Unreadable(`It was kept from the team, since ${owner?.path ?? "its page"} is private and is not synced.`);
  }
  async function send() {
    const { id, version } = await context.sender.createFile(path, bytes, modified, owner?.pair && itemOf(owner.pair));
    return { ref: `files/${id}` as const, version };
  }
  return { send, text: undefined, isPrivate };
}

export async function createThere(context: Context, creation: Creation, ownerOf: OwnerOf): Promise<Outcome> {
  const { state, settings } = context;
  const { file, replaces } = creation;
  const remotePath = remotePathOf(context, file.path);
  requireValidPath(remotePath);
  const prepare = createsPage(creation) ? preparePage : prepareFile;
  const { send, text, isPrivate } = prepare(context, creation, remotePath, ownerOf);
  if (isPrivate && !settings.withPrivate) throw new LeftOut();
  if (settings.suggests) return { path: file.path, reason: cannotSuggest.creation };
  if (!isPrivate && state.records.get("withheld", file.path) && !isKeptByName(context, file.path)) {
    return { path: file.path, reason: wasWithheld, choices: ["mine"] };
  }
  const outcome = { verb: "sent", path: file.path, note: replaces ? "Keepboth no longer had it" : "new" } as const;
  if (context.isDryRun) return outcome;
  state.records.set("creation", file.path, { hash: file.hash, text, isPrivate });
  const created = await send().catch((error) => {
    if (wasRefused(error)) state.records.set("creation", file.path, undefined);
    throw error;
  });
  if (replaces) state.forget(replaces);
  state.save({ pair: { ...file, ...created, remotePath, isPrivate }, text });
  state.records.set("creation", file.path, undefined);
  return outcome;
}

export async function createHere(context: Context, { remote, path }: ActionOf<"create-here">): Promise<Outcome> {
  const outcome = { verb: "received", path, note: "new" } as const;
  if (context.isDryRun) return outcome;
  const { collection, id } = itemOf(remote);
  const item = isPage(remote) ? await context.client[collection].get(id) : undefined;
  if (item && item.path !== remote.path) throw new Overtaken();
  const bytes = item ? Buffer.from(item.body) : await download(context, remote);
  const { ref, isPrivate } = remote;
  const version = String(item?.version ?? remote.version);
  const pair: Pair = { ref, path, hash: hashOf(bytes), remotePath: remote.path, version, isPrivate };
  await context.writer.change({ to: path, synced: { pair, text: item && plainText(item.body) } }, bytes);
  return outcome;
}
