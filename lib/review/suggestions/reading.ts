import { applyDelta } from "@/db/delta";
import type { Db } from "@/db/dialect";
import type { ItemHead } from "@/db/queries/items";
import { findRevision } from "@/db/queries/revisions";
import {
  findDelta,
  findSuggestion,
  listOpenSuggestions,
  listSuggestions,
  type SuggestionRow,
} from "@/db/review/suggestions";
import type { Caller } from "@/lib/access/caller";
import { canEdit, type Guarded, isAuthor } from "@/lib/access/policy";
import { missingItem } from "@/lib/content/refusals";
import type { ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import type { OpenSuggestion, Suggestion, SuggestionSummary, SuggestionsQuery } from "@/lib/contract/suggestions";
import { authorshipOf, reviewedItem } from "../reviewed";

export function presentSuggestion(caller: Caller, item: Guarded, row: SuggestionRow): SuggestionSummary {
  const { id, base_version, title, message, state, decided_at, decided_by, decision_message, accepted_version } = row;
  return {
    id,
    base_version,
    title,
    message,
    ...authorshipOf(row),
    state,
    decided_at,
    decided_by,
    decision_message,
    accepted_version,
    partly: row.partly === 1,
    can: { decide: state === "open" && canEdit(caller, item), withdraw: state === "open" && isAuthor(caller, row) },
  };
}

export async function existingSuggestion(db: Db, item: ItemHead, id: number) {
  const row = await findSuggestion(db, item.key, id);
  if (row) return row;
  throw new Refusal(
    "not-found",
    "There is no such suggestion. GET its item's /suggestions for the ones that there are.",
  );
}

export async function suggestedBody(db: Db, ref: ItemRef, row: SuggestionRow) {
  const [base, delta] = [await findRevision(db, ref, row.base_version), await findDelta(db, row)];
  if (!base || !delta) throw missingItem(ref.collection);
  return applyDelta(Buffer.from(base.body), delta).toString();
}

export async function getSuggestionSummary(db: Db, caller: Caller, ref: ItemRef, id: number) {
  const item = await reviewedItem(db, caller, ref, "read");
  return presentSuggestion(caller, item, await existingSuggestion(db, item, id));
}

export async function getSuggestion(db: Db, caller: Caller, ref: ItemRef, id: number): Promise<Suggestion> {
  const item = await reviewedItem(db, caller, ref, "read");
  const row = await existingSuggestion(db, item, id);
  return { ...presentSuggestion(caller, item, row), body: await suggestedBody(db, ref, row) };
}

export async function getSuggestions(db: Db, caller: Caller, ref: ItemRef, query: SuggestionsQuery) {
  const item = await reviewedItem(db, caller, ref, "read");
  return toPage(
    await listSuggestions(db, item.key, query),
    query.limit,
    ({ id }) => id,
    (row) => presentSuggestion(caller, item, row),
  );
}

export async function getOpenSuggestions(db: Db, caller: Caller, query: PageQuery) {
  return toPage(
    await listOpenSuggestions(db, caller.userId, query),
    query.limit,
    ({ seq }) => seq,
    (row): OpenSuggestion => ({
      ...presentSuggestion(caller, row, row),
      item: { collection: row.collection, id: row.item_id, title: row.item_title, path: row.path },
    }),
  );
}
