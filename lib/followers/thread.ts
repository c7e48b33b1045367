import { Worker } from "node:worker_threads";
import type { DatabaseLocation } from "@/db/database";
import { DatabaseUnavailable } from "@/db/errors";
import type { Steps } from "./steps";

export interface ThreadSetup {
  name: string;
  location: DatabaseLocation;
}

export type ThreadRequest = keyof Steps | "close";

interface Failure {
  message: string;
  stack?: string;
  unavailable?: DatabaseUnavailable["reason"];
}

export type ThreadReply = { result: unknown } | { failure: Failure };

function errorFrom({ message, stack, unavailable }: Failure) {
  const error = Object.assign(new Error(message), { stack });
  return unavailable ? new DatabaseUnavailable(unavailable, error) : error;
}

/** Runs a follower's steps, one at a time, on a thread that starts on demand, also after a crash. */
export class FollowerThread implements Steps {
  private worker: Worker | undefined;
  private settle: ((reply: ThreadReply) => void) | undefined;

  constructor(
    private readonly file: string,
    private readonly setup: ThreadSetup,
  ) {}

  readonly prepare = () => this.run<boolean>("prepare");
  readonly commit = () => this.run<void>("commit");
  readonly upkeep = () => this.run<boolean>("upkeep");

  /** Asked and not terminated, so that it closes its connection. */
  async close() {
    const { worker } = this;
    this.worker = undefined;
    if (!worker) return;
    worker.ref();
    worker.postMessage("close" satisfies ThreadRequest);
    await new Promise((resolve) => worker.once("exit", resolve));
  }

  private async run<Result>(step: ThreadRequest): Promise<Result> {
    this.worker ??= this.start();
    const { worker } = this;
    worker.ref();
    worker.postMessage(step);
    const reply = await new Promise<ThreadReply>((resolve) => {
      this.settle = resolve;
    });
    worker.unref();
    if ("failure" in reply) throw errorFrom(reply.failure);
    return reply.result as Result;
  }

  private start() {
    const worker = new Worker(this.file, { workerData: this.setup });
    const ended = ({ message, stack }: Error) => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      this.settle?.({ failure: { message, stack } });
    };
    return worker
      .on("message", (reply: ThreadReply) => this.settle?.(reply))
      .on("error", ended)
      .on("exit", (code) => ended(new Error(`The thread ended with code ${code}.`)));
  }
}
