import { ApiError, ConnectionError, type Item } from "@/lib/client";
import { isTransient } from "@/lib/client/errors";
import type { Text } from "@/lib/merge";

/** A save whose outcome is unknown. Only this very request, with this key, can find it out. */
export interface PendingSave extends Text {
  key: string;
}

export type Delay = "offline" | "unavailable" | "signed-out";

interface Courier {
  send(save: PendingSave, signal: AbortSignal): Promise<Item>;
  saved(item: Item): void;
  refused(error: ApiError): void;
  delayed(delay: Delay): void;
}

function delayOf(error: unknown): Delay | undefined {
  if (error instanceof ConnectionError) return error.status === undefined ? "offline" : "unavailable";
  if (!(error instanceof ApiError) || isTransient(error) || error.status >= 500) return "unavailable";
  return error.status === 401 ? "signed-out" : undefined;
}

/** Long enough to send the text and read it back at 20 KB a second. */
const patienceFor = (save: PendingSave) => 20_000 + save.body.length / 10;

/** Holds the one save in flight, and resends it until the server has accepted or refused it. */
export class Outbox {
  pending?: PendingSave;
  private inFlight = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly courier: Courier) {}

  async send(): Promise<void> {
    const save = this.pending;
    if (!save || this.inFlight) return;
    clearTimeout(this.timer);
    this.inFlight = true;
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(), patienceFor(save));
    const outcome = await this.courier.send(save, request.signal).then(
      (item) => ({ item }),
      (error: unknown) => ({ error }),
    );
    clearTimeout(timeout);
    this.inFlight = false;

    const delay = "error" in outcome && delayOf(outcome.error);
    if (delay) {
      this.timer = setTimeout(() => this.send(), Math.min(15_000, 1000 * 2 ** this.failures++));
      return this.courier.delayed(delay);
    }
    this.pending = undefined;
    this.failures = 0;
    if ("item" in outcome) this.courier.saved(outcome.item);
    else this.courier.refused(outcome.error as ApiError);
  }
}
