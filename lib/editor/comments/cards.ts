import type { Range } from "@/lib/markdown/offsets";
import type { Slot } from "./drafts";
import type { Thread } from "./threads";

/** What stands in the margin or the list: a thread, or a draft that has none. */
export interface Card {
  /** The thread's id, or the draft's slot. */
  key: string;
  thread?: Thread;
  /** Whether it is about a passage, which may be gone. */
  hasPassage: boolean;
}

/** The id of the comment that a draft answers or edits. */
export const commentIdOf = (slot: Slot) => Number(/^(?:reply|edit):(\d+)$/.exec(slot)?.[1]) || undefined;

export const cardOf = (thread: Thread): Card => ({
  key: `${thread.first.id}`,
  thread,
  hasPassage: thread.first.quote !== null,
});

function holds({ first, replies }: Thread, slot: Slot) {
  const id = commentIdOf(slot);
  if (slot.startsWith("reply")) return first.id === id;
  return (first.id === id && !first.deleted) || replies.some((reply) => reply.id === id);
}

/** The open threads, and drafts. A resolved thread stays while it is open on the screen, or has a draft. */
export function openCards(threads: Thread[], slots: Slot[], active?: string): Card[] {
  const answers = slots.filter(commentIdOf);
  const isShown = (thread: Thread) =>
    !thread.first.resolved_at || `${thread.first.id}` === active || answers.some((slot) => holds(thread, slot));
  const isAlone = (slot: Slot) =>
    answers.includes(slot) ? !threads.some((thread) => holds(thread, slot)) : /^(?:page|passage:)/.test(slot);
  return [
    ...threads.filter(isShown).map(cardOf),
    ...slots.filter(isAlone).map((key) => ({ key, hasPassage: key.startsWith("passage") })),
  ];
}

export const cardWithDraft = (cards: Card[], slots: Slot[]) =>
  cards.find(({ thread }) => !thread || slots.some((slot) => holds(thread, slot)));

/** Those about the whole page, then those in the text from its start, then those whose passage is gone. */
export function inReadingOrder(cards: Card[], ranges: Map<string, Range>): Card[] {
  const placeOf = ({ key, hasPassage }: Card) => (hasPassage ? (ranges.get(key)?.[0] ?? Number.MAX_VALUE) : -1);
  return [...cards].sort((a, b) => placeOf(a) - placeOf(b));
}
