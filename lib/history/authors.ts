import type { VersionSummary } from "@/lib/client";

/** Whether a version may hold other text than the one before it. */
const changesText = ({ action, restored_from }: VersionSummary) =>
  action !== "trashed" && action !== "recovered" && restored_from !== "trash";

/** Who wrote the text of these versions, each once and in the order given. Empty without accounts. */
export function authorsOf(versions: VersionSummary[]): string[] {
  const names = new Set(versions.filter(changesText).map(({ updated_by }) => updated_by));
  return [...names].some(Boolean) ? [...names].map((name) => name ?? "someone") : [];
}

/** More would take many requests to read, and could not be shown. */
const mostVersions = 1000;

/** The authors of the versions above `after` and up to `upTo`, earliest first. `versions` is newest first. */
export async function authorsBetween(versions: AsyncIterable<VersionSummary>, after: number, upTo: number) {
  const found: VersionSummary[] = [];
  for await (const entry of versions) {
    if (entry.version <= after) break;
    if (found.length === mostVersions) {
      const names = authorsOf(found.reverse());
      return names.length > 0 ? [...names, "others"] : [];
    }
    if (entry.version <= upTo) found.push(entry);
  }
  return authorsOf(found.reverse());
}

export const allOf = (names: string[]) => new Intl.ListFormat("en-GB").format(names);
export const anyOf = (names: string[]) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
