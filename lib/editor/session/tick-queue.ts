import { ApiError, ConflictError, type Item } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { messageOf } from "@/lib/client/error-message";
import { followTask, withTick } from "@/lib/markdown/tasks";
import { withTimeout } from "./outbox";

/** A click on a checkbox, in the text that was on screen. */
export interface Tick {
  body: string;
  offset: number;
  checked: boolean;
}

interface Surroundings {
  api: Pick<CollectionClient, "save">;
  latest(): Item;
  /** Hears of each version that the ticks make. The next save waits for it. */
  noteSave(item: Item): Promise<void>;
  /** Hears of each version that was saved first. */
  noteItem(item: Item): void;
  report(failure: string): void;
}

export const taskWasEdited = "A checkbox was not changed, because its task was edited meanwhile. Look at it again.";

const attempts = 10;
const timeoutMilliseconds = 20_000;

/** The text with the ticks made, and those of them whose task it does not clearly have. */
export function applyTicks(body: string, ticks: readonly Tick[]) {
  const unplaced: Tick[] = [];
  let ticked = body;
  for (const tick of ticks) {
    const offset = followTask(tick.body, tick.offset, body);
    if (offset === undefined) unplaced.push(tick);
    else ticked = withTick(ticked, offset, tick.checked);
  }
  return { body: ticked, unplaced };
}

/** Saves ticks, one guarded save at a time. Those made meanwhile share the next. */
export class TickQueue {
  private pending: readonly Tick[] = [];
  private readonly listeners = new Set<() => void>();

  constructor(private readonly around: Surroundings) {}

  readonly getPending = () => this.pending;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  add(tick: Tick) {
    this.setPending([...this.pending, tick]);
    if (this.pending.length === 1) void this.drain();
  }

  private async drain() {
    while (this.pending.length > 0) {
      const ticks = this.pending;
      await this.save(ticks).catch((error) => {
        const outcome = error instanceof ApiError ? "was not saved" : "may not have been saved";
        this.around.report(`Your change to the checklist ${outcome}. ${reasonOf(error)}`);
      });
      this.setPending(this.pending.slice(ticks.length));
    }
  }

  private async save(ticks: readonly Tick[]) {
    const { api, latest, noteSave, noteItem, report } = this.around;
    let item = latest();
    for (let attempt = 1; ; attempt++) {
      const { body, unplaced } = applyTicks(item.body, ticks);
      try {
        if (body !== item.body) {
          await noteSave(await withTimeout(timeoutMilliseconds, (signal) => api.save(item, { body }, { signal })));
        }
        if (unplaced.length > 0) report(taskWasEdited);
        return;
      } catch (error) {
        if (!(error instanceof ConflictError) || error.deleted || attempt === attempts) throw error;
        item = error.current;
        noteItem(item);
      }
    }
  }

  private setPending(pending: readonly Tick[]) {
    this.pending = pending;
    for (const listener of this.listeners) listener();
  }
}

function reasonOf(error: unknown) {
  if (error instanceof ConflictError) return error.deleted ? "The page is in the trash." : "Others keep saving first.";
  return error instanceof DOMException ? "The server did not answer." : messageOf(error);
}
