import { isInside } from "@/lib/paths";
import type { ActionOf } from "../plan/actions";
import { unlessMissing } from "../remote/history";
import { plainText } from "../text/encoding";
import { isPage, itemOf, likenessOf, Overtaken, type Pair, type Remote, unsynced } from "../types";
import { type Context, localPathOf, type Outcome, readPlanned, requireValidPath, wasRefused } from "./context";
import { keepReplaced } from "./overlaps";
import { titleAfter, untilSaved } from "./save-page";

/** A move makes a version, which the file holds all of only if it held the one before. */
async function movePage({ client, sender }: Context, pair: Pair, remote: Remote, path: string, isDetour?: boolean) {
  const { collection, id } = itemOf(pair);
  let from = "";
  const { version } = await untilSaved(await client[collection].get(id), (item) => {
    if (item.path !== remote.path) throw new Overtaken();
    from = String(item.version);
    const title = isDetour ? undefined : titleAfter(item, plainText(item.body), path);
    return sender.savePage({ ref: pair.ref, version: from }, { path, title });
  });
  return from === pair.version ? String(version) : pair.version;
}

export async function moveThere(context: Context, action: ActionOf<"move-there">): Promise<Outcome> {
  const { pair, remote, to, isDetour } = action;
  requireValidPath(to);
  if (!context.isDryRun) {
    let { version } = pair;
    if (isPage(pair)) version = await movePage(context, pair, remote, to, isDetour);
    else await context.sender.moveFile(remote, to);
    context.state.save({ pair: { ...pair, version, remotePath: to, isRenamed: isDetour } });
  }
  const from = isInside(remote.path, context.settings.folder)
    ? localPathOf(context.settings, remote.path)
    : `/${remote.path}`;
  return isDetour ? undefined : { verb: "moved there", from, path: pair.path };
}

export async function moveHere(
  context: Context,
  { pair, remote, to, isDetour }: ActionOf<"move-here">,
): Promise<Outcome> {
  const synced = { pair: { ...pair, path: to, remotePath: isDetour ? "" : remote.path } };
  if (to === pair.path) return void context.state.save(synced);
  if (!context.isDryRun) await context.writer.change({ from: { path: pair.path }, to, synced });
  return isDetour ? undefined : { verb: "moved here", from: pair.path, path: to };
}

export async function deleteThere(context: Context, { pair, remote }: ActionOf<"delete-there">): Promise<Outcome> {
  if (!context.isDryRun) {
    await context.sender.delete(remote);
    context.state.forget(pair, { isTrashed: isPage(pair) });
  }
  return { verb: "deleted there", path: pair.path, note: isPage(pair) ? "to the trash" : undefined };
}

export async function deleteHere(context: Context, action: ActionOf<"delete-here">): Promise<Outcome> {
  const { pair, why, keepsCopy } = action;
  const note = keepsCopy ? `${why}; ${keepReplaced(context, pair.path, readPlanned(context, pair))}` : why;
  if (!context.isDryRun) {
    await context.writer.change({ from: pair });
    context.state.forget(pair, action);
  }
  return { verb: "deleted here", path: pair.path, note };
}

/** Takes a page out of the trash for a file that was edited meanwhile, or that has come back. They are merged next. */
export async function untrash(context: Context, { pair, file }: ActionOf<"untrash">): Promise<Outcome> {
  const { client, sender, state } = context;
  const { collection, id } = itemOf(pair);
  const outcome = { verb: "kept", path: file.path, note: "its page is back from the trash" } as const;
  if (context.isDryRun) return outcome;
  const [latest] = (await unlessMissing(client[collection].versions(id, { limit: 1 }).page()))?.items ?? [];
  const isGone = !latest || (await unlessMissing(client[collection].get(id)));
  if (!isGone) {
    // First, so that after a kill the page and the file still belong together.
    state.save({ pair: { ...pair, hash: unsynced } });
    await sender.untrashPage({ ref: pair.ref, version: latest.version }).catch((error) => {
      if (wasRefused(error)) state.save({ pair });
      throw error;
    });
  }
  state.records.set("trashed", likenessOf(file), undefined);
  if (isGone && !state.pairs.has(pair.ref)) state.forget(pair);
  if (isGone) throw new Overtaken();
  return outcome;
}
