import { ApiError, NotFoundError } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { withTimeout } from "../session/outbox";

const answerMilliseconds = 20_000;

/** Whether an item is live, as far as the server has said. */
export class LiveSetting {
  isLive = false;
  private turn = 0;

  constructor(
    private readonly api: CollectionClient,
    private readonly id: number,
  ) {}

  /** Tells whether the server answered. Gives nothing if a later call has overtaken this one. */
  async read(): Promise<boolean | undefined> {
    const turn = ++this.turn;
    const isLive = await withTimeout(answerMilliseconds, (signal) => this.api.live(this.id, { signal })).then(
      ({ live }) => live,
      (error) => (error instanceof NotFoundError ? false : undefined),
    );
    if (turn !== this.turn) return undefined;
    this.isLive = isLive ?? this.isLive;
    return isLive !== undefined;
  }

  async change(live: boolean): Promise<void> {
    const seen = await this.api.live(this.id);
    try {
      if (seen.live !== live) await this.api.setLive(this.id, seen, live);
    } catch (error) {
      // Someone else has just done the same.
      if (!(error instanceof ApiError && error.status === 412)) throw error;
    }
    this.turn++;
    this.isLive = live;
  }
}
