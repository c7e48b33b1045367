import type { SuggestionSummary } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { textAt } from "../remote/history";
import { withdrawnBySync } from "../remote/sender";
import type { Context } from "../steps/context";
import { plainText } from "../text/encoding";
import { itemOf, type Pair } from "../types";

/** A suggestion with its own text and that of its base. */
export type OwnSuggestion = SuggestionSummary & { text: string; base: string };

/** Each costs two requests and some merges. */
const mostSuggestions = 30;

/** Whether the file may have yet to take it in. What was accepted whole is in the versions since. */
function isUnsettled({ state, partly, decided_at, decision_message, accepted_version }: SuggestionSummary, pair: Pair) {
  if (decided_at === null) return true;
  if (decided_at <= (pair.decidedUpTo ?? "")) return false;
  if (state === "withdrawn") return decision_message !== withdrawnBySync;
  return (
    state === "rejected" || partly || Number(accepted_version) > Number(pair.version) || pair.suggested !== undefined
  );
}

/**
 * What has been suggested for a page under this token's name, oldest first. The workspace is asked, and not the state,
 * since a run may have been killed or have had a state of its own.
 */
export async function listOwnSuggestions({ client, author }: Context, pair: Pair) {
  const { collection, id } = itemOf(pair);
  const suggestions = client[collection].suggestions(id);
  const own: OwnSuggestion[] = [];
  let [latest, decidedUpTo] = [0, pair.decidedUpTo];
  for await (const one of suggestions.list({ limit: limits.pageSize })) {
    latest = Math.max(latest, one.id);
    if (one.user_id !== author.user_id || one.token_name !== author.token_name) continue;
    if (one.decided_at && one.decided_at > (decidedUpTo ?? "")) decidedUpTo = one.decided_at;
    if (!isUnsettled(one, pair)) continue;
    const [{ body }, base = ""] = await Promise.all([suggestions.get(one.id), textAt(client, pair, one.base_version)]);
    if (own.unshift({ ...one, text: plainText(body), base }) === mostSuggestions) break;
  }
  return { own, latest, decidedUpTo };
}
