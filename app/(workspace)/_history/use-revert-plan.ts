import { useCallback, useEffect, useMemo } from "react";
import { useLoaded } from "@/app/_ui/use-loaded";
import type { HistoryEntry, Item, ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { type Choices, resolvedText } from "@/lib/editor/conflicts/choices";
import type { Review } from "@/lib/editor/conflicts/review";
import { compareInBackground } from "@/lib/history/compare-in-background";
import { undoSides } from "@/lib/history/undo";
import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Text } from "@/lib/merge";
import { useMerge } from "../_conflict/use-merge";
import { client } from "../_data/client";
import { textBefore } from "./text-before";
import { nameOf } from "./wording";

export type Revert = { entry: HistoryEntry } & ({ kind: "restore" } | { kind: "undo"; previous: number });

/** The choices of undos that were left unsaved, so that Escape or Cancel loses no wording. */
const unfinished = new Map<string, Choices>();

function undoneText(review: Review, choices: Choices, current: Text): Text | undefined {
  const text = resolvedText(review, choices);
  if (!text || !Object.values(choices).some(({ keep }) => keep === "written")) return text;
  // A text field gives only `\n`.
  return { ...text, body: withLineEndsOf(current.body, toLineFeeds(text.body)) };
}

/** Works out what `revert` would make of `seen`, or of the item as it is now. */
export function useRevertPlan({ collection, id }: ItemRef, revert: Revert, seen: Item | undefined) {
  const loadPlan = useCallback(
    async (signal: AbortSignal) => {
      const api = client[collection];
      const [current, chosen, before] = await Promise.all([
        seen ?? api.checkpoint(id, { signal }),
        api.version(id, revert.entry.version, { signal }),
        revert.kind === "undo" && textBefore({ collection, id }, revert.entry, revert.previous, signal),
      ]);
      return { current, chosen, sides: before ? undoSides({ before, after: chosen }, current) : undefined };
    },
    [collection, id, revert, seen],
  );
  const { value: plan, ...planning } = useLoaded(loadPlan);

  const name = `${pathOf({ collection, id })} ${revert.kind} ${nameOf(revert.entry)}`;
  const merge = useMerge(plan?.sides, unfinished.get(name));
  const { review, choices } = merge;
  useEffect(() => void unfinished.set(name, choices), [name, choices]);

  const loadResult = useMemo(() => {
    const text = plan?.sides ? review && undoneText(review, choices, plan.current) : plan?.chosen;
    if (!plan || !text) return undefined;
    return async (signal: AbortSignal) => ({ text, comparison: await compareInBackground(plan.current, text, signal) });
  }, [plan, review, choices]);
  const { value: result, ...comparing } = useLoaded(loadResult);
  const finish = () => void unfinished.delete(name);
  return { current: plan?.current, merge, result, finish, loading: plan ? comparing : planning };
}
