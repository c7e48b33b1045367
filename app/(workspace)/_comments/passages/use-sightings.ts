import { useEffect, useRef } from "react";
import type { Card } from "@/lib/editor/comments/cards";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { Sightings } from "@/lib/editor/comments/passages";
import type { Sighting } from "@/lib/editor/comments/sightings";
import { type EditorProps, useEditorState } from "../../_data/use-sessions";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";
import { anchorDraft, selectionOf } from "./draft-passages";
import { useVersionBodies } from "./use-version-bodies";

const isSame = (a?: Sighting | null, b?: Sighting | null) =>
  a?.text === b?.text && a?.range[0] === b?.range[0] && a?.range[1] === b?.range[1];

/**
 * Where each card's passage was seen, by the server or as a selection. The map and its values stay the same objects
 * while they say the same. A card is left out while its version's body is on its way.
 */
export function useSightings(comments: ItemComments, editor: EditorProps, cards: Card[]): Sightings {
  const { session } = editor;
  const { base, newer } = useEditorState(session);
  const unanchored = usePart(comments.drafts, ({ drafts }) =>
    [...drafts].flatMap(([slot, { passage }]) => (passage && !passage.anchor ? slot : [])).join(),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version may hold their words
  useEffect(() => {
    for (const slot of unanchored.split(",")) anchorDraft(comments, session, slot as Slot);
  }, [comments, session, unanchored, base, newer]);

  const anchors = cards.flatMap(({ key, thread, hasPassage }) =>
    hasPassage ? { key, anchor: thread?.first ?? comments.drafts.get(key as Slot)?.passage?.anchor } : [],
  );
  const bodies = useVersionBodies(
    editor,
    new Set(anchors.flatMap(({ anchor }) => (anchor?.range ? anchor.version : []))),
  );

  const last = useRef<Sightings>(new Map());
  const sightings: Sightings = new Map();
  for (const { key, anchor } of anchors) {
    const before = last.current.get(key);
    let seen: Sighting | null | undefined = null;
    if (!anchor) seen = selectionOf(comments, session, key as Slot) ?? null;
    else if (anchor.range) {
      const body = bodies.get(anchor.version);
      seen = body === undefined ? before : body?.sightingOf(anchor.range) || null;
    }
    if (seen !== undefined) sightings.set(key, before && isSame(before, seen) ? before : seen);
  }
  const isUnchanged =
    sightings.size === last.current.size && [...sightings].every(([key, seen]) => last.current.get(key) === seen);
  if (!isUnchanged) last.current = sightings;
  return last.current;
}
