import type { DraftStore } from "@/lib/editor/browser/draft-store";
import { UnsentSuggestions } from "@/lib/editor/browser/unsent-suggestions";
import { client } from "../_data/client";
import { useWorkspace } from "../_data/workspace-context";

const byAccount = new WeakMap<DraftStore, UnsentSuggestions>();

export function useUnsentSuggestions(): UnsentSuggestions {
  const { suggestionDrafts } = useWorkspace();
  const unsent = byAccount.get(suggestionDrafts) ?? new UnsentSuggestions(client, suggestionDrafts);
  byAccount.set(suggestionDrafts, unsent);
  return unsent;
}
