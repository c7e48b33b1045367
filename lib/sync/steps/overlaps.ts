import type { OverlapLocation } from "@/lib/transfer/locate-overlaps";
import { keepCopy, ownPaths, removeCopy } from "../disk/state-folder";
import type { Records } from "../state";
import type { Problem } from "../types";
import type { Context } from "./context";

interface Overlap {
  path: string;
  reason: string;
  shown: Records["shown"];
  overlaps?: OverlapLocation[];
  bytes(): Promise<Uint8Array> | Uint8Array;
}

export const neverSynced = "It differs from Keepboth's, and the two have not been synced before.";

/** Leaves both sides alone, and puts the workspace's where the person can read it. */
export async function showOverlap(context: Context, { path, reason, shown, overlaps, bytes }: Overlap) {
  const { root, state, isDryRun } = context;
  const problem: Problem = { path, reason, overlaps, choices: ["mine", "theirs"] };
  if (isDryRun) return problem;
  const [copy, last] = [`${ownPaths.theirs}/${path}`, state.records.get("shown", path)];
  keepCopy(root, copy, await bytes());
  if (last?.ref !== shown.ref || last.version !== shown.version) state.records.set("shown", path, shown);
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

export function clearSettledOverlaps({ root, state }: Context, problems: Problem[]) {
  const open = new Set(problems.map(({ path }) => path));
  for (const path of state.records.all("shown").keys()) {
    if (open.has(path)) continue;
    removeCopy(root, `${ownPaths.theirs}/${path}`);
    state.records.set("shown", path, undefined);
  }
}
