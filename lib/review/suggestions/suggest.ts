import { createDelta } from "@/db/delta";
import { insertChange } from "@/db/queries/changes";
import { countOpenSuggestions, insertSuggestion } from "@/db/review/suggestions";
import { editedBody } from "@/lib/content/parts/edit-item";
import type { Writer } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { SuggestionRequest } from "@/lib/contract/suggestions";
import type { Workers } from "@/lib/workers/workers";
import { commitReview, namedVersion, reviewedItem, unlessBlank, writtenBy } from "../reviewed";
import { presentSuggestion } from "./reading";

/** Any version will do as a base, however old: what has happened since is for whoever accepts it. */
export async function suggest(writer: Writer, workers: Workers, ref: ItemRef, request: SuggestionRequest) {
  const { database, caller } = writer;
  const { base_version, edits } = request;
  if (edits && request.body !== undefined) throw invalidField("edits", "cannot go with body. Send one or the other");
  const seen = await reviewedItem(database, caller, ref, "review");
  const base = await namedVersion(database, ref, seen, "base_version", base_version);
  const title = request.title ?? base.title;
  const body = edits ? await editedBody(workers, edits, base) : (request.body ?? base.body);
  if (title === base.title && body === base.body) {
    throw invalidField(edits ? "edits" : "body", `or title must make a change to version ${base_version}`);
  }
  const delta = createDelta(Buffer.from(base.body), Buffer.from(body));
  const added = await commitReview(writer, ref, "review", async (tx, item) => {
    if ((await countOpenSuggestions(tx, item.key)) >= limits.openSuggestionsOfItem) {
      const most = limits.openSuggestionsOfItem;
      throw new Refusal("conflict", `An item has at most ${most} open suggestions. Some must be decided first.`);
    }
    const message = unlessBlank(request.message);
    const row = await insertSuggestion(tx, { ...writtenBy(caller, item), base_version, title, delta, message });
    await insertChange(tx, item, { action: "suggested", by: caller, suggestion: row.id });
    return row;
  });
  return presentSuggestion(caller, seen, added);
}
