import type { Caller } from "@/lib/access/caller";
import { requireOverwriter } from "@/lib/access/permissions";

/** The versions that a write may start from. */
export type BaseVersions = readonly number[] | "any";

export const admits = (base: BaseVersions, version: number) => base === "any" || base.includes(version);

/** A write names its start by tags, by a version field, or by both. Stale tags get 412, and a stale field 409. */
export type Precondition = { ifMatch: BaseVersions; version?: undefined } | { ifMatch?: BaseVersions; version: number };

/** Whether the tags that a caller sent, if any, admit `version`. Only some callers may send `*`. */
export function tagsAdmit(caller: Caller, ifMatch: BaseVersions | undefined, version: number): boolean {
  if (ifMatch === "any") requireOverwriter(caller);
  return ifMatch === undefined || admits(ifMatch, version);
}

export function baseOf(caller: Caller, { ifMatch, version }: Precondition): BaseVersions {
  if (version !== undefined) return tagsAdmit(caller, ifMatch, version) ? [version] : [];
  if (ifMatch === "any") requireOverwriter(caller);
  return ifMatch;
}
