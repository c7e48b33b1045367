import type { Caller } from "@/lib/access/caller";
import { canOverwriteAnyVersion } from "@/lib/access/policy";
import { admits, type Base } from "@/lib/content/change-item";
import { etagOf, type TagKind } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import { notModified, type Reply, tagged } from "./reply";

interface EntityTag {
  weak: boolean;
  /** With its quotes. */
  tag: string;
}

/** The tags of a list as RFC 9110 writes it, or undefined if it is malformed. A tag may hold a comma. */
function parseTags(header: string): EntityTag[] | undefined {
  const member = /[ \t,]*(W\/)?("[^"\s]*")[ \t]*(?:,[ \t,]*|$)/y;
  const tags: EntityTag[] = [];
  while (member.lastIndex < header.length) {
    const match = member.exec(header);
    if (!match) return undefined;
    tags.push({ weak: match[1] !== undefined, tag: match[2] as string });
  }
  return tags;
}

/** Whether a read can be answered with 304. The comparison is weak, since proxies weaken tags. */
export function isUnchanged(ifNoneMatch: string | null, etag: string): boolean {
  if (!ifNoneMatch) return false;
  return ifNoneMatch === "*" || (parseTags(ifNoneMatch)?.some(({ tag }) => tag === etag) ?? false);
}

/** Something whose writes are guarded: an item, its sharing or its publication. */
export interface Guard {
  kind: TagKind;
  version: number;
  /** What a read of it gives. */
  current: { etag: string };
  /** The 412, with what the caller needs to carry on. Without a cause, the tag was well formed but stale. */
  refuse(cause?: string): Refusal;
}

const tagOwners = { v: "the item", s: "its sharing", p: "its publication" } satisfies Record<TagKind, string>;

function causeOfMismatch(tags: EntityTag[] | undefined, kind: TagKind): string | undefined {
  const example = `${kind}1`;
  if (!tags) {
    return `If-Match must be an entity tag in double quotes, such as "${example}". A shell strips them unless you write -H 'If-Match: "${example}"'.`;
  }
  if (tags.some(({ weak }) => weak)) {
    return `If-Match never passes a weak tag (W/), which is what a compressing proxy makes of the ETag header. Send the etag field of the body instead, such as "${example}".`;
  }
  if (tags.some(({ tag }) => tag.startsWith(`"${kind}`))) return undefined;
  return `If-Match here takes the tag of ${tagOwners[kind]}, which looks like "${example}". Check \`current\`, then resend with its etag.`;
}

/** The versions that If-Match names, one of which is current. */
function matchingVersions(header: string, guard: Guard): Base {
  if (header === "*") return "any";
  const tags = parseTags(header);
  const versions = (tags ?? []).flatMap(({ weak, tag }) => {
    const version = Number(tag.slice(2, -1));
    return !weak && Number.isSafeInteger(version) && tag === etagOf(version, guard.kind) ? [version] : [];
  });
  if (admits(versions, guard.version)) return versions;
  throw guard.refuse(causeOfMismatch(tags, guard.kind));
}

const ifMatchOf = ({ headers }: Request) => headers.get("if-match")?.trim();

/** Checks a write's preconditions against what is stored, and returns the versions that the write must then find. */
export function checkWrite(
  { request, caller }: { request: Request; caller: Caller },
  guard: Guard,
  presence: "required" | "optional" = "required",
): Base {
  const header = ifMatchOf(request);
  if (!header && presence === "required") {
    throw new Refusal(
      "precondition-required",
      `This write must name the version that it started from. Resend it with the ETag that you read, in the form If-Match: "${guard.kind}1".`,
    );
  }
  if (header === "*" && !canOverwriteAnyVersion(caller)) {
    throw new Refusal("forbidden", "Only admins may send If-Match: *. Send the ETag that you read instead.");
  }
  const base = header ? matchingVersions(header, guard) : "any";
  if (isUnchanged(request.headers.get("if-none-match"), guard.current.etag)) {
    throw guard.refuse("If-None-Match matches what is stored, so nothing was written. Leave that header out.");
  }
  return base;
}

/** Answers a read, in the order of RFC 9110: 412 for If-Match, then 304 for If-None-Match. */
export function conditionalRead(request: Request, guard: Guard): Reply {
  const { current } = guard;
  const header = ifMatchOf(request);
  if (header) matchingVersions(header, guard);
  return isUnchanged(request.headers.get("if-none-match"), current.etag) ? notModified(current.etag) : tagged(current);
}

/** The guard of sharing or a publication, whose refusal carries its present state. */
export const guardOfSetting = (kind: TagKind, version: number, current: { etag: string }): Guard => ({
  kind,
  version,
  current,
  refuse: (cause = `This setting has changed since you read it. Check \`current\`, then resend with its etag.`) =>
    new Refusal("precondition-failed", cause, { members: { current }, headers: { etag: current.etag } }),
});
