import { setMaxListeners } from "node:events";

/** Runs the team's activities until it is stopped or one fails, and keeps how long each kind took. */
export class Recorder {
  readonly durations = new Map<string, number[]>();
  /** When each save was sent, by `id version`, to time its way to the listeners. */
  readonly sentAt = new Map<string, number>();
  private readonly running = new AbortController();
  readonly signal = this.running.signal;

  constructor() {
    setMaxListeners(0, this.signal);
  }

  note(kind: string, since: number) {
    const durations = this.durations.get(kind) ?? [];
    durations.push(performance.now() - since);
    this.durations.set(kind, durations);
  }

  async time<Result>(kind: string, work: () => Promise<Result>) {
    const started = performance.now();
    const result = await work();
    this.note(kind, started);
    return result;
  }

  /** Starts `work` at random, every `seconds` on average. It does not wait for the last, so a slow server gets no rest. */
  every(seconds: number, random: () => number, work: () => Promise<unknown>) {
    const next = () => setTimeout(run, -Math.log(1 - random()) * seconds * 1000).unref();
    const run = () => {
      if (this.signal.aborted) return;
      next();
      work().catch(this.stop);
    };
    next();
  }

  readonly stop = (failure?: unknown) => this.running.abort(failure);
}

export interface Team {
  url: string;
  pages: number;
  recorder: Recorder;
}
