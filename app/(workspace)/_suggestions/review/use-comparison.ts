import { useEffect, useEffectEvent, useState } from "react";
import type { Item } from "@/lib/client";
import { reviewInBackground } from "@/lib/editor/browser/review-in-background";
import type { Review } from "@/lib/editor/conflicts/review";
import type { EditorSession } from "@/lib/editor/session/session";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { changesFrom } from "@/lib/editor/suggestions/changes";
import { suggestedText } from "@/lib/editor/suggestions/suggested-text";
import { useEditorState } from "../../_data/use-sessions";
import type { LoadedSuggestion } from "./use-suggestion";

/** A suggestion merged with one version, which is the only one that accepting may write over. */
export interface Comparison {
  current: Item;
  review: Review;
}

async function compare({ suggestion, base }: LoadedSuggestion, current: Item): Promise<Comparison> {
  const sides = { base: withLineFeeds(base), mine: withLineFeeds(suggestion), theirs: withLineFeeds(current) };
  return { current, review: await reviewInBackground(sides) };
}

/** All that a reviewer decides on: each change, in its place, and each overlap. */
function questionsOf({ current, review }: Comparison) {
  const { title, body } = changesFrom(withLineFeeds(current), suggestedText(review));
  const pieces = [...title, ...body].flatMap((block) => (block.kind === "changed" ? block.pieces : []));
  return JSON.stringify([pieces.filter(({ kind }) => kind === "change"), review.overlaps.map(({ key }) => key)]);
}

/**
 * It stays on its version until `show` is given another. Only a live item's versions, which come every few seconds, are
 * followed unasked, and only while they leave the changes as they are.
 */
export function useComparison(loaded: LoadedSuggestion, session: EditorSession) {
  const [shown, setShown] = useState<Comparison>();
  const [error, setError] = useState<unknown>();
  const { base, newer, live } = useEditorState(session);
  const latest = newer ?? base;
  const advance = (next: Comparison) =>
    setShown((shown) => (shown && shown.current.version > next.current.version ? shown : next));

  function show(current = loaded.current) {
    setError(undefined);
    return compare(loaded, current).then(advance, setError);
  }
  const start = useEffectEvent(() => void show());
  useEffect(() => start(), []);

  const [heldBack, setHeldBack] = useState(false);
  const isBehind = !!shown && latest.version > shown.current.version;
  const follow = useEffectEvent(async (current: Item) => {
    const next = await compare(loaded, current).catch(() => undefined);
    const isSame = !!shown && !!next && questionsOf(next) === questionsOf(shown);
    if (isSame) advance(next);
    setHeldBack(!isSame);
  });
  useEffect(() => {
    if (live && isBehind) void follow(latest);
  }, [live, isBehind, latest]);

  return { shown, error, show, arrived: isBehind && (!live || heldBack) ? latest : undefined };
}
