import { randomKey } from "@/lib/client/transport";
import type { Slot } from "@/lib/editor/comments/drafts";
import { anchorIn, draftPassageOf, findAgain, type Sighting } from "@/lib/editor/comments/sightings";
import type { EditorSession } from "@/lib/editor/session/session";
import type { ItemComments } from "../item-comments";

/** The text that each draft's words were selected in, until a version holds them. */
const selections = new Map<Slot, Sighting>();

/** Where the words of a draft that has no version were last seen. */
export function selectionOf({ drafts }: ItemComments, session: EditorSession, slot: Slot) {
  const passage = drafts.get(slot)?.passage;
  const seen = selections.get(slot) ?? (passage && findAgain(passage, session.doc.toString()));
  if (seen) selections.set(slot, seen);
  return seen;
}

/** Ties a draft to its words in the latest version, if that holds them. */
export function anchorDraft(comments: ItemComments, session: EditorSession, slot: Slot) {
  const passage = comments.drafts.get(slot)?.passage;
  if (!passage || passage.anchor) return passage?.anchor;
  const { base, newer } = session.getState();
  const seen = selectionOf(comments, session, slot);
  const anchor = seen && (anchorIn(base, seen) ?? (newer && anchorIn(newer, seen)));
  if (!anchor) return undefined;
  comments.drafts.change(slot, { passage: { ...passage, anchor } });
  selections.delete(slot);
  return anchor;
}

/** Opens a draft about the selected words. */
export function startDraft(comments: ItemComments, session: EditorSession, seen: Sighting) {
  const slot: Slot = `passage:${randomKey()}`;
  selections.set(slot, seen);
  comments.drafts.set(slot, { text: "", passage: draftPassageOf(seen) });
  // Before anyone changes them. If it fails, sending tries again.
  if (!anchorDraft(comments, session, slot)) session.together.checkpoint().catch(() => {});
  comments.open(slot, slot);
}
