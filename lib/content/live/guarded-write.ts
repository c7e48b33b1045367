import type { Tx } from "@/db/dialect";
import { updateLive } from "@/db/live/items";
import { insertStep } from "@/db/live/steps";
import { fitsBodyLimit } from "@/lib/contract/fields";
import { apply, changeToJson, difference, fields, isEmpty, liveTextOf, type TextChange } from "@/lib/live/text/text";
import { transform } from "@/lib/live/text/transform";
import type { Text } from "@/lib/merge";
import { overlaps } from "./overlap";
import type { WorkingText } from "./working-text";

/** A larger change is a rewrite. Editors fetch the text again, and bring their unsent keys in through the merge. */
const longestStep = 64 * 1024;

interface Fit {
  /** The write, as it applies to the working text. */
  step: TextChange;
  /** The typing, as it applies to the written text. */
  carried: TextChange;
}

/** How a guarded write goes together with typing that has no version yet. Undefined if they overlap. */
export function fitBesideTyping({ saved, typed, text, hasTyping }: WorkingText, next: Text): Fit | undefined {
  const written = liveTextOf(next);
  const write = difference(saved, written);
  const fit: Fit = { step: {}, carried: {} };
  for (const field of fields) {
    const [keys, edits] = [typed[field], write[field]];
    if (!keys || !edits) {
      fit.step[field] = edits;
      fit.carried[field] = keys;
    } else if (!hasTyping[field]) {
      fit.step[field] = difference(text, { ...text, [field]: written[field] })[field];
    } else {
      if (overlaps(keys, edits, saved[field])) return undefined;
      const { earlier, later } = transform({ [field]: keys }, { [field]: edits });
      fit.step[field] = later[field];
      fit.carried[field] = earlier[field];
    }
  }
  return !hasTyping.body || fitsBodyLimit(apply(text, fit.step).body.toString()) ? fit : undefined;
}

/** Tells the editors of a write that has just made a version. */
export async function storeAsStep(tx: Tx, { live }: WorkingText, fit: Fit) {
  if (isEmpty(fit.step)) return;
  const step = live.step + 1;
  const changes = JSON.stringify(changeToJson(fit.step));
  if (changes.length <= longestStep) {
    const author = { connection: null, user_id: null, name: null };
    await insertStep(tx, { item_key: live.item_key, step, ...author, stored_at: new Date().toISOString(), changes });
  }
  await updateLive(tx, live, {
    step,
    base_step: step,
    carried: isEmpty(fit.carried) ? null : JSON.stringify(changeToJson(fit.carried)),
    saved_step: live.unsaved_since === null ? step : live.saved_step,
  });
}
