import type { Caller } from "@/lib/access/caller";
import { forbidden } from "@/lib/access/permissions";
import { type Collection, nounOf } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import type { Denied, Saved, Stale, WriteOutcome } from "./outcome";
import { presentItem } from "./presenters";

/** The same words whether the item never existed or is hidden from the caller. */
export const missingItem = (collection: Collection) =>
  new Refusal("not-found", `There is no such ${nounOf(collection)}. GET /${collection} lists the ones that there are.`);

export const itemInTrash = (collection: Collection) =>
  new Refusal("not-found", `This ${nounOf(collection)} is in the trash. POST to its /restore to bring it back.`);

export function denial({ kind }: Denied, caller: Caller, collection: Collection): Refusal {
  if (kind === "forbidden") return forbidden(caller);
  return kind === "missing" ? missingItem(collection) : itemInTrash(collection);
}

/** 412 answers a stale header, and 409 a stale field. */
type StaleAs = "precondition-failed" | "conflict";

function adviceOn({ current, overlaps }: Stale, problem: StaleAs): string {
  if (current.state === "trashed") return "It is in the trash. Restore it, or save your text as a new item.";
  if (overlaps) return "Your changes overlap with newer ones. Settle `conflicts`, then save from `current_version`.";
  const guard = problem === "conflict" ? "`current_version` as the version" : "`current.etag` as If-Match";
  return `Merge your change into \`current\`, then resend with ${guard}.`;
}

export function staleRefusal(stale: Stale, problem: StaleAs, cause?: string): Refusal {
  const current = presentItem(stale.current);
  const detail = cause ?? `This is at version ${current.version}, so nothing was written. ${adviceOn(stale, problem)}`;
  const deleted = stale.current.state === "trashed";
  return new Refusal(problem, detail, {
    members: { current_version: current.version, current, deleted, conflicts: stale.overlaps, base: stale.base },
    headers: { etag: current.etag },
  });
}

/** The 412 of a write to an item's sharing or publication. */
export const staleSetting = (
  current: { etag: string },
  cause = "This setting has changed since you read it. Check `current`, then resend with its etag.",
) => new Refusal("precondition-failed", cause, { members: { current }, headers: { etag: current.etag } });

/** The one place where a write's outcome becomes a status. */
export function savedOrRefuse(outcome: WriteOutcome, caller: Caller, collection: Collection, staleAs: StaleAs): Saved {
  if (outcome.kind === "saved") return outcome;
  throw outcome.kind === "stale" ? staleRefusal(outcome, staleAs) : denial(outcome, caller, collection);
}
