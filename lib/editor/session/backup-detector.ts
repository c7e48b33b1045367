import { type Client, type Item, NotFoundError, type VersionSummary } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { sleep } from "@/lib/client/waiting";
import { etagOf } from "@/lib/contract/collections";

/** Restoring a backup moves versions much further than this. Ordinary saves that do so only cost a look. */
const longStep = 10_000;
/** It moves the change feed further than this, which no workspace does by saving while one page is open. */
const longFeedStep = 1_000_000;
const retryMilliseconds = 2000;

/** Tells whether a backup was restored after `seen` was read. */
export type BackupCheck = (seen: Item) => Promise<boolean>;

/** Ids and versions never pass the feed's position, and jump with it, so they date an item that was read later. */
export function backupCheck(client: Client): BackupCheck {
  const position = async () => Number((await client.changes({ cursor: "now" })).next);
  const atStart = position().catch(() => 0);
  return async ({ id, version }) => (await position()) - Math.max(await atStart, id, version) > longFeedStep;
}

/** Asks the server until it answers. Undefined if it does not know the item. */
export async function untilAnswered<Answer>(ask: () => Promise<Answer>): Promise<Answer | undefined> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (error instanceof NotFoundError) return undefined;
      await sleep(retryMilliseconds);
    }
  }
}

/** The version that a restored backup put in the place of `base`, if the history no longer holds `base`. */
async function replacementOf(api: CollectionClient, base: Item): Promise<Item | undefined> {
  let next: VersionSummary | undefined;
  for await (const entry of api.versions(base.id)) {
    if (entry.version === base.version) return undefined;
    if (entry.version < base.version) break;
    next = entry;
  }
  if (next?.action !== "recovered") return undefined;
  const { action: _, ...recovered } = await api.version(base.id, next.version);
  return { ...base, ...recovered, etag: etagOf(recovered.version) };
}

/**
 * Finds out whether a newer version descends from the editor's base. After a backup is restored it may not: what looks
 * like someone's deletion is then text that the server has lost, and the editor may hold the only copy.
 */
export class BackupDetector {
  private check?: { base: Item; upTo: number; replacement: Promise<Item | undefined>; passed?: boolean };

  constructor(
    private readonly api: CollectionClient,
    private readonly wasRestoredSince: BackupCheck,
  ) {}

  /** Whether an item that is not found is one that a restored backup lacks. One in the trash still has its history. */
  async isLost(base: Item): Promise<boolean> {
    if (!(await untilAnswered(() => this.wasRestoredSince(base)))) return false;
    return !(await untilAnswered(() => this.api.versions(base.id, { limit: 1 }).page()));
  }

  needsCheck(base: Item, newer: Pick<Item, "version">): boolean {
    return newer.version - base.version > longStep && !this.checkOf(base, newer)?.passed;
  }

  async replacementOf(base: Item, newer: Item): Promise<Item | undefined> {
    const ask = () => untilAnswered(() => replacementOf(this.api, base));
    const check = this.checkOf(base, newer) ?? { base, upTo: newer.version + longStep, replacement: ask() };
    this.check = check;
    const replacement = await check.replacement;
    check.passed = !replacement;
    return replacement;
  }

  private checkOf(base: Item, newer: Pick<Item, "version">) {
    return this.check?.base === base && newer.version <= this.check.upTo ? this.check : undefined;
  }
}
