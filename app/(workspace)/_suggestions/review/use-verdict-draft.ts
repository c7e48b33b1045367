import { useMemo } from "react";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { VerdictDraft } from "@/lib/editor/suggestions/verdict-draft";
import { accountOf } from "../../_data/use-account";
import { useWorkspace } from "../../_data/workspace-context";

export function useVerdictDraft(item: ItemRef, suggestion: number) {
  const { session } = useWorkspace();
  const [account, path] = [`${session.workspace}/${accountOf(session)}`, pathOf(item)];
  return useMemo(() => new VerdictDraft(account, path, suggestion), [account, path, suggestion]);
}
