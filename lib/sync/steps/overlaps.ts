import type { OverlapLocation } from "@/lib/transfer/locate-overlaps";
import { confined } from "../disk/confine";
import { readFile } from "../disk/read";
import { keepCopy, ownPaths, removeCopy } from "../disk/state-folder";
import { hashOf } from "../hash";
import type { Records } from "../state";
import type { Done, Problem } from "../types";
import type { Context } from "./context";

interface Overlap {
  path: string;
  reason: string;
  shown: Omit<Records["shown"], "hash">;
  overlaps?: OverlapLocation[];
  bytes(): Promise<Uint8Array> | Uint8Array;
}

export const neverSynced = "It differs from Keepboth's, and the two have not been synced before.";

const copyOf = (path: string) => `${ownPaths.theirs}/${path}`;

/** The copy of the workspace's side, if the person has written in it. */
function editedCopy({ root, state }: Context, path: string) {
  const copy = readFile(confined(root, copyOf(path)));
  return copy?.hash === state.records.get("shown", path)?.hash ? undefined : copy;
}

/** Leaves both sides alone, and puts the workspace's where the person can read it. */
export async function showOverlap(context: Context, { path, reason, shown, overlaps, bytes }: Overlap) {
  const { root, state, isDryRun } = context;
  const problem: Problem = { path, reason, overlaps, choices: ["mine", "theirs"] };
  if (isDryRun) return problem;
  const [copy, theirs] = [copyOf(path), await bytes()];
  const [last, edited] = [state.records.get("shown", path), editedCopy(context, path)];
  const isNew = last?.ref !== shown.ref || last.version !== shown.version;
  if (edited) {
    const kept = isNew ? `, and ${keepReplaced(context, path, edited)}` : "";
    problem.reason += ` Write in the file itself: the copy of Keepboth's version is not synced${kept}.`;
  }
  if (isNew || !edited) keepCopy(root, copy, theirs);
  if (isNew) state.records.set("shown", path, { ...shown, hash: hashOf(theirs) });
  return { ...problem, copy };
}

/** A choice is about the version that the person was shown, and not about edits that came after it. */
export function shownOf({ state }: Context, path: string, ref: string) {
  const shown = state.records.get("shown", path);
  return shown?.ref === ref ? shown : undefined;
}

/** The side that a choice gives up is in no history, so it is kept. Returns where. */
export function keepReplaced(
  { root, isDryRun }: Context,
  path: string,
  { bytes, hash }: { bytes: Uint8Array; hash: string },
) {
  const copy = `${ownPaths.replaced}/${hash.slice(0, 8)}/${path}`;
  if (!isDryRun) keepCopy(root, copy, bytes);
  return `yours is kept as ${copy}`;
}

/** Tells of the copies that had been written in. */
export function clearSettledOverlaps(context: Context, problems: Problem[], onDone?: (done: Done) => void) {
  const { root, state } = context;
  const open = new Set(problems.map(({ path }) => path));
  for (const path of state.records.all("shown").keys()) {
    if (open.has(path)) continue;
    const edited = editedCopy(context, path);
    if (edited)
      onDone?.({ verb: "kept", path: copyOf(path), note: `not synced; ${keepReplaced(context, path, edited)}` });
    removeCopy(root, copyOf(path));
    state.records.set("shown", path, undefined);
  }
}
