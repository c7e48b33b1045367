import { buffer } from "node:stream/consumers";
import { ConnectionError } from "@/lib/client";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { hashesSince } from "../remote/history";
import { cannotSuggest } from "../suggesting/unsuggestable";
import { markedText, refuseConflictMarkers } from "../text/refusals";
import type { LocalFile, Pair, Remote } from "../types";
import { type Context, choiceFor, type Outcome, readPlanned } from "./context";
import { keepReplaced, neverSynced, shownOf, showOverlap } from "./overlaps";

export async function download({ client }: Context, { path, version, hash }: Remote): Promise<Buffer> {
  const { body } = await client.files.get(path, { version });
  const bytes = await buffer(body as AsyncIterable<Uint8Array>).catch(() => undefined);
  if (!bytes || hashOf(bytes) !== hash) throw new ConnectionError(`The download of ${path} ended early.`);
  return bytes;
}

/** The hash that both sides come from, which `git pull` may have moved on. Undefined if a restored backup lacks it. */
async function commonHash({ client }: Context, pair: Pair, file: LocalFile, remote: Remote) {
  if (remote.version === pair.version) return remote.hash;
  const since = await hashesSince(client, pair, remote.path);
  const wasHere = (hash: string) => hash === file.hash || pair.attempts?.some(({ result }) => result === hash);
  return since && (since.find(wasHere) ?? pair.hash);
}

/** Pictures and other files cannot be merged, so the side that changed wins, and if both did a person chooses. */
export async function reconcileFile(
  context: Context,
  { pair: last, file, remote }: ActionOf<"reconcile">,
): Promise<Outcome> {
  const { state, sender, writer, isDryRun } = context;
  const { ref, version, isPrivate } = remote;
  const { path } = file;
  const pair: Pair = { remotePath: remote.path, ...last, ...file, ref, version, isPrivate, attempts: undefined };
  if (file.hash === remote.hash) return void state.save({ pair });

  const base = last && (await commonHash(context, last, file, remote));
  const isAsShown = (shownOf(context, path, ref)?.version ?? version) === version;
  const chosen = isAsShown ? choiceFor(context, path) : undefined;
  const isUnsendable = context.settings.suggests && base !== file.hash;
  if (isUnsendable && chosen !== "theirs") return { path, reason: cannotSuggest.file, choices: ["theirs"] };
  const keep = base === remote.hash && !isUnsendable ? "mine" : base === file.hash ? "theirs" : chosen;
  if (!keep) {
    const since = base ? "It was changed both here and in Keepboth." : "Keepboth has another version, from a backup.";
    const reason = last ? since : neverSynced;
    return showOverlap(context, { path, reason, shown: { ref, version }, bytes: () => download(context, remote) });
  }
  const read = readPlanned(context, file);
  const marked = keep === "mine" && markedText(read.bytes);
  if (marked) refuseConflictMarkers(marked, markedText(await download(context, remote)));
  if (isDryRun) return { verb: keep === "mine" ? "sent" : "received", path };
  if (keep === "theirs") {
    const note = base === file.hash ? undefined : keepReplaced(context, path, read);
    const synced = { pair: { ...pair, hash: remote.hash as string } };
    await writer.change({ from: file, to: path, synced }, await download(context, remote));
    return { verb: "received", path, note };
  }
  const attempts = [
    ...(last?.attempts ?? []).filter(({ result }) => result !== file.hash),
    { from: version, result: file.hash },
  ];
  if (last) state.save({ pair: { ...last, attempts } });
  const stored = await sender.replaceFile(remote, read.bytes, read.modified);
  state.save({ pair: { ...pair, version: stored.version } });
  return { verb: "sent", path };
}
