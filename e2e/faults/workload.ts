import { hash } from "node:crypto";
import { type Client, type Collection, ConflictError, createClient, type Item } from "../../lib/client";
import { isTransient } from "../../lib/client/errors";
import { times } from "../support/expectations";
import type { Nemesis } from "./nemesis";
import type { Random } from "./random";

const clientCount = 32;
const openItems = 24;
/** An item is replaced at this version, so that bodies stay small however long the run is. */
const retireAt = 100;
/** Words go at the end of one of these paragraphs, so that some stale merges are clean and others overlap. */
const lanes = times(8, (lane) => `Lane ${lane}:`);

export const wordsIn = (body: string): string[] => body.match(/w\d+x\d+/g) ?? [];
export const digestOf = (body: string) => hash("sha1", body, "base64");

export interface Attempt {
  path: string;
  word: string;
  outcome: "acknowledged" | "refused" | "unknown";
  /** Set when acknowledged. */
  version?: number;
}

function withWord(body: string, lane: number, word: string) {
  const paragraphs = body.split("\n\n");
  paragraphs[lane] += ` ${word}`;
  return paragraphs.join("\n\n");
}

/** Clients that append unique words, and a record of all that they were told. */
export class Workload {
  readonly attempts: Attempt[] = [];
  /** Every text that any answer showed for a version. */
  readonly sightings: { path: string; version: number; digest: string }[] = [];
  acknowledged = 0;
  private readonly slots: { collection: Collection; latest?: Item }[] = times(openItems, (index) => ({
    collection: index % 3 === 0 ? "articles" : "documents",
  }));

  constructor(private readonly nemesis: Nemesis) {}

  runWhile(isRunning: () => boolean, random: Random) {
    return Promise.all(times(clientCount, (index) => this.runClient(index, random.fork(), isRunning)));
  }

  private async runClient(index: number, random: Random, isRunning: () => boolean) {
    const balanced = this.nemesis.fetchWith(random.fork(), 0.05);
    // The client library saves documents with PUT, and the server takes PATCH alike.
    const patching = (path, init) => balanced(path, init.method === "PUT" ? { ...init, method: "PATCH" } : init);
    // One client in eight gives up early, and so leaves writes whose fate it never learns.
    const client = createClient({ fetch: index % 2 ? patching : balanced, resends: index % 8 === 0 ? 1 : 8 });
    for (let count = 0; isRunning(); count++) {
      await this.append(client, random, `w${index}x${count}`).catch((error) => {
        if (!isTransient(error)) throw error;
      });
    }
  }

  private async append(client: Client, random: Random, word: string) {
    const slot = random.pick(this.slots);
    const items = client[slot.collection];
    const saw = (item: Item) => {
      const path = `/${slot.collection}/${item.id}`;
      this.sightings.push({ path, version: item.version, digest: digestOf(item.body) });
      const { latest = item } = slot;
      if (item.id > latest.id || (item.id === latest.id && item.version >= latest.version)) slot.latest = item;
      return item;
    };
    if (!slot.latest || slot.latest.version >= retireAt) {
      saw(await items.create({ title: "Words", body: lanes.join("\n\n") }));
    }
    const base = random.chance(0.2) ? saw(await items.get(slot.latest.id)) : slot.latest;
    const body = withWord(base.body, random.below(lanes.length), word);
    const attempt: Attempt = { path: `/${slot.collection}/${base.id}`, word, outcome: "unknown" };
    this.attempts.push(attempt);
    try {
      const write = random.chance(0.35)
        ? items.merge(base.id, { base_version: base.version, body })
        : items.save(base, { body });
      Object.assign(attempt, { outcome: "acknowledged", version: saw(await write).version });
      this.acknowledged++;
    } catch (error) {
      if (!(error instanceof ConflictError)) throw error;
      attempt.outcome = "refused";
      saw(error.current);
    }
  }
}
