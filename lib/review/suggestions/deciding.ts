import type { Db, Tx } from "@/db/dialect";
import { insertChange, lastChangeSeq } from "@/db/queries/changes";
import type { ItemHead } from "@/db/queries/items";
import { type Decision, decideSuggestion, type SuggestionRow } from "@/db/review/suggestions";
import { flagOf } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import { isAuthor } from "@/lib/access/policy";
import { previewMerge } from "@/lib/content/merging/merge-item";
import { winRace } from "@/lib/content/merging/merge-race";
import type { WriteOutcome } from "@/lib/content/outcome";
import { readableItem } from "@/lib/content/permitted";
import { presentItem } from "@/lib/content/presenters";
import { savedOrRefuse } from "@/lib/content/refusals";
import { changeItem } from "@/lib/content/writing/change-item";
import { type BaseVersions, tagsAdmit } from "@/lib/content/writing/precondition";
import { commitItem, type Writer } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { AcceptRequest, DecisionRequest, SuggestionState } from "@/lib/contract/suggestions";
import type { Text } from "@/lib/merge";
import type { Workers } from "@/lib/workers/workers";
import { notify } from "../inbox";
import { commitReview, reviewedItem, unlessBlank } from "../reviewed";
import { existingSuggestion, presentSuggestion, suggestedBody } from "./reading";

function alreadyDecided(caller: Caller, item: ItemHead, row: SuggestionRow) {
  const detail = `This suggestion was already ${row.state}${row.decided_by ? ` by ${row.decided_by}` : ""}.`;
  return new Refusal("already-decided", detail, { members: { suggestion: presentSuggestion(caller, item, row) } });
}

async function openSuggestion(db: Db, caller: Caller, item: ItemHead, id: number) {
  const row = await existingSuggestion(db, item, id);
  if (row.state !== "open") throw alreadyDecided(caller, item, row);
  return row;
}

interface Verdict extends DecisionRequest, Pick<AcceptRequest, "partly"> {
  state: Exclude<SuggestionState, "open">;
}

/** Throws, and so takes back the rest of its transaction, if someone else has decided first. */
async function decide(
  tx: Tx,
  caller: Caller,
  item: ItemHead,
  open: SuggestionRow,
  { state, message, partly }: Verdict,
) {
  const decision: Decision = {
    state,
    decided_at: new Date().toISOString(),
    decided_by: caller.name,
    decision_message: unlessBlank(message),
    accepted_version: state === "accepted" ? item.version : null,
    partly: flagOf(partly ?? false),
  };
  const row = await decideSuggestion(tx, open, decision);
  if (!row) throw alreadyDecided(caller, item, await existingSuggestion(tx, item, open.id));
  await insertChange(tx, item, { action: `suggestion-${state}`, by: caller, suggestion: row.id });
  if (row.user_id !== null && row.user_id !== caller.userId) {
    const about = { item_key: item.key, comment_id: null, seq: await lastChangeSeq(tx) };
    await notify(tx, caller, about, new Map([[row.user_id, "decision"]]));
  }
  return row;
}

/** Closes a suggestion without a change to the item: an editor rejects it, or its author withdraws it. */
export async function closeSuggestion(
  writer: Writer,
  ref: ItemRef,
  id: number,
  verdict: Verdict & { state: "rejected" | "withdrawn" },
) {
  const { database, caller } = writer;
  const permission = verdict.state === "rejected" ? "edit" : "review";
  const seen = await reviewedItem(database, caller, ref, permission);
  const closed = await commitReview(writer, ref, permission, async (tx, item) => {
    const row = await existingSuggestion(tx, item, id);
    if (verdict.state === "withdrawn" && !isAuthor(caller, row)) {
      throw new Refusal("forbidden", "Only its author may withdraw a suggestion. An editor can reject it.");
    }
    return decide(tx, caller, item, row, verdict);
  });
  return presentSuggestion(caller, seen, closed);
}

type Acceptance = AcceptRequest & { ifMatch?: BaseVersions };

/** The version and the decision are one transaction, so either both happen, once, or neither does. */
export async function acceptSuggestion(
  writer: Writer,
  workers: Workers,
  ref: ItemRef,
  id: number,
  request: Acceptance,
) {
  const { database, caller } = writer;
  const { version, title, body, ifMatch, partly, message } = request;
  const hasText = title !== undefined || body !== undefined;
  if (hasText && version === undefined) throw invalidField("version", "is required with title or body");
  if (partly && !hasText) throw invalidField("partly", "needs the title or body to save");
  const item = await reviewedItem(database, caller, ref, "edit");
  const row = await openSuggestion(database, caller, item, id);
  const provenance = {
    message: row.message,
    suggestion: { id, created_by: row.created_by, token_name: row.token_name },
  };
  const isShown = (current: number) => tagsAdmit(caller, ifMatch, current) && (version ?? current) === current;

  const save = (base: number, text: Partial<Text>, release?: (tx: Tx) => Promise<void>) =>
    commitItem(writer, async (tx) => {
      await release?.(tx);
      const edit = { action: "merged", base: isShown(base) ? [base] : [], ...text, provenance } as const;
      const outcome = await changeItem(tx, caller, ref, edit);
      if (outcome.kind === "saved") await decide(tx, caller, outcome.item, row, { state: "accepted", message, partly });
      return outcome;
    });

  async function mergeAndSave() {
    const mine = { base_version: row.base_version, title: row.title, body: await suggestedBody(database, ref, row) };
    return winRace<WriteOutcome>(database, ref, async (release) => {
      const current = await readableItem(database, caller, ref);
      if (!isShown(current.version)) return { kind: "stale", current };
      const merge = await previewMerge(database, workers, caller, ref, mine);
      if (merge.kind !== "merged") return merge;
      const outcome = await save(merge.current.version, merge.text, release);
      if (outcome.kind !== "stale") return outcome;
      await openSuggestion(database, caller, item, id);
      return "lost";
    });
  }

  const outcome = await (hasText ? save(version as number, { title, body }) : mergeAndSave());
  // The version that got in first may be this very suggestion.
  if (outcome.kind === "stale") await openSuggestion(database, caller, item, id);
  const isStaleTag = outcome.kind === "stale" && !tagsAdmit(caller, ifMatch, outcome.current.version);
  return presentItem(
    savedOrRefuse(outcome, caller, ref.collection, isStaleTag ? "precondition-failed" : "conflict").item,
  );
}
