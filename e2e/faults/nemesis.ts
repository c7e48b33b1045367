import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../support/postgres";
import type { Server } from "../support/workspace";
import type { Random } from "./random";
import { calmMilliseconds } from "./settings";

/** Two servers on one database, and everything that goes wrong with them. */
export class Nemesis {
  readonly done = { kills: 0, databaseRestarts: 0, droppedResponses: 0 };
  private servers: Server[] = [];

  constructor(
    private readonly serve: () => Promise<Server>,
    private readonly cluster: Cluster | undefined,
    private readonly random: Random,
  ) {}

  async start() {
    this.servers = await Promise.all([this.serve(), this.serve()]);
  }

  get client() {
    return this.servers[0].client;
  }

  anyUrl(random: Random) {
    return random.pick(this.servers).url;
  }

  /** A load balancer with no memory, which loses `dropRate` of the answers, some while the write is still in flight. */
  fetchWith(random: Random, dropRate: number): typeof fetch {
    return async (path, init) => {
      const url = `${this.anyUrl(random)}${path}`;
      if (init.method === "GET" || !random.chance(dropRate)) return fetch(url, init);
      this.done.droppedResponses++;
      const answer = fetch(url, init).then((response) => response.arrayBuffer());
      await Promise.race([answer, sleep(random.below(40))]);
      throw new Error("The response was dropped.");
    };
  }

  async strikeWhile(isRunning: () => boolean) {
    for (let round = 1; isRunning(); round++) {
      await sleep(200 + this.random.below(calmMilliseconds));
      if (this.cluster && round % 4 === 2) {
        await this.cluster.stop(this.done.databaseRestarts % 2 === 0 ? "immediate" : "fast");
        await this.cluster.start();
        this.done.databaseRestarts++;
      } else {
        await (this.random.chance(0.15) ? this.killAll() : this.kill(this.random.below(2)));
      }
    }
  }

  killAll() {
    return Promise.all([this.kill(0), this.kill(1)]);
  }

  private async kill(index: number) {
    const { signal, stderr } = await this.servers[index].stop("SIGKILL");
    if (signal !== "SIGKILL") throw new Error(`A server ended by itself: ${stderr}`);
    this.done.kills++;
    this.servers[index] = await this.serve();
  }
}
