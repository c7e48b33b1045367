import { liveTimes } from "@/lib/contract/limits";
import { changeFromJson, fields, type TextChange } from "../text/text";
import { touch, transform } from "../text/transform";
import { type Dismissal, dismissals, type EditMessage, refusal } from "./member";
import type { Step } from "./recent-steps";
import { advance, problemWith, type SharedText } from "./shared-text";

/** Sections of an edit, times the steps that it missed. More would hold up everyone else. */
const mostWork = 200_000;

/** An edit as it applies after the steps that its editor had not seen, and the text that it then makes. */
export function rebase(
  shared: SharedText,
  { changes, merge }: EditMessage,
  missed: Step[] | undefined,
): { change: TextChange; shared: SharedText } | Dismissal {
  const sections = fields.reduce((sum, field) => sum + (changes[field]?.length ?? 0), 0);
  if (!missed || missed.length * sections > mostWork) return dismissals.behind;
  // It was held up on its way, so its typist and the others did not see each other.
  if (missed[0] && Date.now() - missed[0].at > liveTimes.apart) return dismissals.behind;
  try {
    let change = changeFromJson(changes);
    for (const step of missed) {
      if (merge && touch(step.change, change)) return dismissals.behind;
      change = transform(step.change, change).later;
    }
    const next = advance(shared, change);
    const problem = problemWith(shared, change, next);
    return problem ? refusal(problem) : { change, shared: next };
  } catch (error) {
    if (error instanceof RangeError) return refusal("The changes are for a text of another length.");
    throw error;
  }
}
