import type { Db } from "@/db/dialect";
import { findLive } from "@/db/live/items";
import { listSteps } from "@/db/live/steps";
import type { ItemRow } from "@/db/queries/items";
import { apply, changeFromJson, compose, liveTextOf, type TextChange } from "@/lib/live/text/text";

const parseChange = (json: string) => changeFromJson(JSON.parse(json));

/** By halves, since a running sum would be copied once for every step. */
function composeAll(changes: TextChange[]): TextChange {
  const half = changes.length >> 1;
  if (half === 0) return changes[0] ?? {};
  return compose(composeAll(changes.slice(0, half)), composeAll(changes.slice(half)));
}

/** A live item as its editors see it. It takes several reads, so `db` must be a transaction. */
export async function readWorkingText(db: Db, item: ItemRow) {
  const live = await findLive(db, item.key);
  if (!live) throw new Error("The item is not live.");
  const steps = await listSteps(db, item.key, live.saved_step, live.step);
  const later = steps.filter(({ step }) => step > live.base_step).map(({ changes }) => changes);
  const typed = composeAll([live.carried ?? "{}", ...later].map(parseChange));
  const saved = liveTextOf(item);
  const text = apply(saved, typed);
  // A title is blank for a moment while it is retyped, and a version must have one.
  const hasTyping = {
    title: !text.title.eq(saved.title) && text.title.toString().trim() !== "",
    body: !text.body.eq(saved.body),
  };
  return { live, saved, typed, text, hasTyping, typists: steps.filter(({ connection }) => connection !== null) };
}

export type WorkingText = Awaited<ReturnType<typeof readWorkingText>>;
