import { z } from "zod";
import { getVersion } from "@/lib/content/reading/items";
import type { ItemRef } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { type SuggestionSummary, suggestionState } from "@/lib/contract/suggestions";
import { getSuggestion, getSuggestions } from "@/lib/review/suggestions/reading";
import { byWhom, cursor, fitted, pageOf, withoutNulls } from "../listing";
import { pageAt, pagePath } from "../paths";
import { defineTool, startOf, type ToolContext } from "../tool";

function present(suggestion: SuggestionSummary) {
  const { id, state, partly, base_version, message, decided_by, decision_message, accepted_version } = suggestion;
  const decision = { decided_by, decision_message, accepted_version };
  return { id, state: partly ? "partly-accepted" : state, base_version, ...byWhom(suggestion), message, ...decision };
}

/** Neither of its texts ever changes, so a place in its diff serves as a cursor. */
async function readChanges({ database, caller, workers }: ToolContext, ref: ItemRef, id: number, from = 0) {
  const suggestion = await getSuggestion(database, caller, ref, id);
  const base = await getVersion(database, caller, ref, suggestion.base_version);
  const diff = await workers.unifiedDiff(base.body, suggestion.body);
  const piece = startOf(diff.slice(from), limits.toolReadCharacters);
  const new_title = suggestion.title === base.title ? null : suggestion.title;
  const end = from + piece.length;
  return [withoutNulls({ ...present(suggestion), new_title }), piece, { next: end < diff.length ? String(end) : null }];
}

export const suggestions = defineTool({
  name: "suggestions",
  title: "Read a page's suggestions",
  description: `Lists a page's suggestions, newest first, 20 at a time: who made each and why, its state, and what the reviewer said. With \`suggestion\`, it gives that one and then its changes to \`base_version\`, as a unified diff in pieces of ${limits.toolReadCharacters} characters. \`comments\` has its discussion.`,
  input: z.strictObject({
    path: pagePath,
    suggestion: z.int().min(1).optional().describe("The id of the one to read"),
    state: suggestionState.optional().describe("Lists only these"),
    cursor,
  }),
  effect: "reads",
  async run(context, { path, suggestion, state, cursor }) {
    const { ref } = await pageAt(context, path);
    const query = { ...pageOf(cursor, 20), state };
    if (suggestion) return readChanges(context, ref, suggestion, query.cursor);
    const page = await getSuggestions(context.database, context.caller, ref, query);
    const { shown, next } = fitted(page.items.map(present), page.next);
    return [{ suggestions: shown, next }];
  },
});
