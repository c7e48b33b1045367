import type { VersionSummary } from "@/lib/client";

/** Whether a version may hold other text than the one before it. */
const changesText = ({ action, restored_from }: VersionSummary) =>
  action !== "trashed" && action !== "recovered" && restored_from !== "trash";

/** A person, with their token if a program acted for them. */
export const nameWithToken = (name: string, token: string | null) => (token ? `${name} (via ${token})` : name);

/** Everyone who typed a version, or whoever saved it, after whoever suggested it. Empty without accounts. */
export function writersOf({ typists, updated_by, token_name, suggestion }: VersionSummary): string[] {
  if (typists.length > 0 || !updated_by) return typists;
  const suggester = suggestion?.created_by ? [nameWithToken(suggestion.created_by, suggestion.token_name)] : [];
  return [...new Set([...suggester, nameWithToken(updated_by, token_name)])];
}

/** "Suggested by Ada, accepted by Bo", for a version that is an accepted suggestion. */
export function creditFor({ suggestion, updated_by, token_name }: VersionSummary): string | undefined {
  if (!suggestion) return undefined;
  const by = (name: string | null, token: string | null) => (name ? ` by ${nameWithToken(name, token)}` : "");
  const suggested = by(suggestion.created_by, suggestion.token_name);
  return `Suggested${suggested}${suggested ? "," : " and"} accepted${by(updated_by, token_name)}`;
}

/** Who wrote the text of these versions, each once and in the order given. Empty without accounts. */
export function authorsOf(versions: VersionSummary[]): string[] {
  const writers = versions.filter(changesText).map(writersOf);
  if (writers.every((names) => names.length === 0)) return [];
  return [...new Set(writers.flatMap((names) => (names.length > 0 ? names : "someone")))];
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
    // Going on could ask for a page that is not needed.
    if (entry.version === after + 1) break;
  }
  return authorsOf(found.reverse());
}

export const allOf = (names: string[]) => new Intl.ListFormat("en-GB").format(names);
export const anyOf = (names: string[]) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
