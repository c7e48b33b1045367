import type { LiveStepTable } from "@/db/live/tables";
import { liveTimes } from "@/lib/contract/limits";
import type { Cursor, StepJson } from "@/lib/contract/live";
import { changeFromJson, type TextChange } from "../text/text";
import { mapCursor } from "../text/transform";

export interface Step {
  json: StepJson;
  change: TextChange;
  at: number;
}

export const mostRecentSteps = 5000;

export function stepOf({ step, connection, changes, stored_at }: LiveStepTable): Step {
  const json = { step, by: connection, changes: JSON.parse(changes) };
  return { json, change: changeFromJson(json.changes), at: Date.parse(stored_at) };
}

/** An item's last steps, with no gap, for editors and cursors that are a little behind. */
export class RecentSteps {
  private steps: Step[] = [];

  constructor(private last: number) {}

  add(step: Step) {
    if (step.json.step !== this.last + 1) this.steps = [];
    this.steps.push(step);
    this.last = step.json.step;
  }

  /** The text is at `step`, whether or not the steps reach that far. */
  standAt(step: number) {
    if (step !== this.last) this.steps = [];
    this.last = step;
  }

  /** Undefined if they are not all here. */
  after(step: number): Step[] | undefined {
    const missed = this.last - step;
    return missed >= 0 && missed <= this.steps.length ? this.steps.slice(this.steps.length - missed) : undefined;
  }

  /** Where a connection's cursor from `step` is now. */
  follow(cursor: Cursor | null, step: number, id: string): Cursor | null {
    const steps = cursor && this.after(step);
    return steps?.reduce((moved, { change, json }) => mapCursor(moved, change, json.by === id), cursor) ?? null;
  }

  forgetOld() {
    const since = Date.now() - liveTimes.stepsKept;
    const lastOld = this.steps.findLastIndex(({ at }) => at < since);
    this.steps = this.steps.slice(lastOld + 1).slice(-mostRecentSteps);
  }
}
