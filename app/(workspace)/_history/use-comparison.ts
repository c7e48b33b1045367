import { useCallback } from "react";
import { useLoaded } from "@/app/_ui/use-loaded";
import type { HistoryEntry, ItemRef } from "@/lib/client";
import { allOf, authorsOf } from "@/lib/history/authors";
import { compareInBackground } from "@/lib/history/compare-in-background";
import { isInterrupted } from "@/lib/history/entries";
import { client } from "../_data/client";
import { fetchAuthors } from "../_data/use-authors";
import { textBefore } from "./text-before";
import { nameOf } from "./wording";

/** Compares an entry with the version `other`. If that is the `previous` one, it shows the entry's own change. */
export function useComparison({ collection, id }: ItemRef, entry: HistoryEntry, previous: number, other: number) {
  const load = useCallback(
    async (signal: AbortSignal) => {
      const [older, newer] = [Math.min(entry.version, other), Math.max(entry.version, other)];
      const isOwn = other === previous;
      const read = (version: number) => client[collection].version(id, version, { signal });
      const [before, after, authors] = await Promise.all([
        !older ? { title: "", body: "" } : isOwn ? textBefore({ collection, id }, entry, older, signal) : read(older),
        read(newer),
        isOwn ? authorsOf([entry]) : fetchAuthors({ collection, id }, older, newer),
      ]);
      const by = authors.length > 0 ? `, by ${allOf(authors)}` : "";
      const [nameBefore, summary] = !older
        ? ["An empty page", `The first version${by}`]
        : isOwn && isInterrupted(entry)
          ? ["Without this sitting", `Typed in ${nameOf(entry).toLowerCase()}${by}. Edits in between are not marked`]
          : [`Version ${older}`, `Changes from version ${older} to version ${newer}${by}`];
      const names: [string, string] = [nameBefore, `Version ${newer}`];
      return { comparison: await compareInBackground(before, after, signal), names, summary };
    },
    [collection, id, entry, previous, other],
  );
  return useLoaded(load);
}
