import { useCallback, useState } from "react";
import { useLoaded } from "@/app/_ui/use-loaded";
import type { ItemRef } from "@/lib/client";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { client } from "../../_data/client";
import { useSuggestionChanges } from "../use-suggestions";

/** A suggestion, whose state is kept up to date, with the version that it started from and today's. */
export function useSuggestion({ collection, id: itemId }: ItemRef, id: number) {
  const load = useCallback(
    async (signal: AbortSignal) => {
      const api = client[collection];
      // In this order, so that an open suggestion is never compared with the version that accepted it.
      const current = await api.checkpoint(itemId, { signal });
      const suggestion = await api.suggestions(itemId).get(id, { signal });
      return { suggestion, current, base: await api.version(itemId, suggestion.base_version, { signal }) };
    },
    [collection, itemId, id],
  );
  const { value: loaded, ...loading } = useLoaded(load);
  const [decided, setDecided] = useState<SuggestionSummary>();
  async function refresh() {
    const now = await client[collection].suggestions(itemId).get(id);
    if (now.state !== "open") setDecided(now);
  }
  useSuggestionChanges({ collection, id: itemId }, () => refresh().catch(() => {}));
  return { loaded, loading, summary: decided ?? loaded?.suggestion, setDecided };
}

export type LoadedSuggestion = NonNullable<ReturnType<typeof useSuggestion>["loaded"]>;
