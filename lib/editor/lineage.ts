import { type Item, NotFoundError, type VersionSummary } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import { sleep } from "@/lib/client/waiting";
import { etagOf } from "@/lib/contract/collections";

/** Restoring a backup moves versions much further than this. Ordinary saves that do so only cost a look. */
const longStep = 10_000;
const retryMilliseconds = 2000;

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
export class Lineage {
  private check?: { base: Item; upTo: number; replacement: Promise<Item | undefined>; passed?: boolean };

  constructor(private readonly api: CollectionClient) {}

  isInDoubt(base: Item, newer: Item): boolean {
    return newer.version - base.version > longStep && !this.checkOf(base, newer)?.passed;
  }

  /** Asks the server until it answers. */
  async replacementOf(base: Item, newer: Item): Promise<Item | undefined> {
    const check = this.checkOf(base, newer) ?? { base, upTo: newer.version + longStep, replacement: this.ask(base) };
    this.check = check;
    const replacement = await check.replacement;
    check.passed = !replacement;
    return replacement;
  }

  private checkOf(base: Item, newer: Item) {
    return this.check?.base === base && newer.version <= this.check.upTo ? this.check : undefined;
  }

  private async ask(base: Item): Promise<Item | undefined> {
    for (;;) {
      try {
        return await replacementOf(this.api, base);
      } catch (error) {
        if (error instanceof NotFoundError) return undefined;
        await sleep(retryMilliseconds);
      }
    }
  }
}
