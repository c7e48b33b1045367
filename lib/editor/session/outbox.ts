import { ApiError, ConnectionError, type Item } from "@/lib/client";
import type { Text } from "@/lib/merge";

/** A save whose outcome is unknown. Only this very request, with this key, can find it out. */
export interface PendingSave extends Text {
  key: string;
}

export type DelayReason = "offline" | "unavailable" | "signed-out";

interface OutboxHandlers {
  send(save: PendingSave, signal: AbortSignal): Promise<Item>;
  saved(item: Item): void;
  refused(error: Error, save: PendingSave): void;
  delayed(delay: DelayReason): void;
  /** Whether a later save waits behind this one, which is known not to have arrived. */
  isSuperseded(save: PendingSave): Promise<boolean>;
  superseded(): void;
}

/** Timeout, too early and too many requests. Any other 4xx is final, whoever sent it. */
const retryableStatuses = [408, 425, 429];

function delayOf(error: unknown): DelayReason | undefined {
  if (!(error instanceof ApiError || error instanceof ConnectionError)) return "unavailable";
  const { status } = error;
  if (status === undefined) return "offline";
  if (status === 401 && error instanceof ApiError) return "signed-out";
  return status < 400 || status >= 500 || retryableStatuses.includes(status) ? "unavailable" : undefined;
}

/** Why the server, or something before it, will never take the save as it is. */
export function refusalMessage(error: Error): string {
  if (error instanceof ApiError) {
    return error.problem.errors?.map(({ field, message }) => `The ${field} ${message}.`).join(" ") || error.message;
  }
  const { status } = error as ConnectionError;
  return status === 413
    ? "A proxy in front of Keepboth refused it as too large (HTTP 413). Shorten it, or have the proxy’s limit raised."
    : `Something in front of Keepboth, such as a proxy, refused it (HTTP ${status}).`;
}

/** After this many, the text itself may be the cause, as when a proxy hangs up on a long request. */
const manyFailures = 3;

/** Long enough to send the text and read it back at 20 KB a second. */
export const timeoutFor = ({ body }: Text) => 20_000 + body.length / 10;

export function withTimeout<Answer>(milliseconds: number, ask: (signal: AbortSignal) => Promise<Answer>) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), milliseconds);
  return ask(request.signal).finally(() => clearTimeout(timer));
}

/** Holds the one save in flight, and resends it until the server has accepted or refused it. */
export class Outbox {
  pending?: PendingSave;
  private inFlight = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly handlers: OutboxHandlers) {}

  async send(): Promise<void> {
    const save = this.pending;
    if (!save || this.inFlight) return;
    clearTimeout(this.timer);
    this.inFlight = true;
    const outcome = await withTimeout(timeoutFor(save), (signal) => this.handlers.send(save, signal)).then(
      (item) => ({ item }),
      (error: unknown) => ({ error }),
    );
    const delay = "error" in outcome && delayOf(outcome.error);
    const isSuperseded = delay && this.failures >= manyFailures && (await this.handlers.isSuperseded(save));
    this.inFlight = false;

    if (delay && !isSuperseded) {
      this.timer = setTimeout(() => this.send(), Math.min(15_000, 1000 * 2 ** this.failures++));
      return this.handlers.delayed(delay);
    }
    this.pending = undefined;
    this.failures = 0;
    if ("item" in outcome) this.handlers.saved(outcome.item);
    else if (isSuperseded) this.handlers.superseded();
    else this.handlers.refused(outcome.error as Error, save);
  }
}
