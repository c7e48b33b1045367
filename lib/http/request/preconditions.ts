import type { Caller } from "@/lib/access/caller";
import { requireOverwriter } from "@/lib/access/permissions";
import type { BaseVersions } from "@/lib/content/writing/precondition";
import { etagOf, type TagKind } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import type { FileGuard } from "@/lib/files/refusals";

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

/** Something whose writes are guarded: an item, or one of its settings. */
export interface Guard {
  kind: TagKind;
  /** Its current tag. */
  etag: string;
  /** The 412, with what the caller needs to carry on. Without a cause, the tag was well formed but stale. */
  refusal(cause?: string): Promise<Refusal>;
}

const tagOwners = { v: "the item", s: "its sharing", p: "its publication", l: "its live setting" } satisfies Record<
  TagKind,
  string
>;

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
async function matchingVersions(header: string, { kind, etag, refusal }: Guard): Promise<BaseVersions> {
  if (header === "*") return "any";
  const tags = parseTags(header);
  if (!tags?.some(({ weak, tag }) => !weak && tag === etag)) throw await refusal(causeOfMismatch(tags, kind));
  return tags.flatMap(({ weak, tag }) => {
    const version = Number(tag.slice(2, -1));
    return !weak && Number.isSafeInteger(version) && tag === etagOf(version, kind) ? [version] : [];
  });
}

const ifMatchOf = ({ headers }: Request) => headers.get("if-match")?.trim();

/** Checks a write's preconditions against what is stored, and returns the versions that If-Match names, if sent. */
export async function checkWrite(
  { request, caller }: { request: Request; caller: Caller },
  guard: Guard,
  needsIfMatch: boolean,
): Promise<BaseVersions | undefined> {
  const header = ifMatchOf(request);
  if (!header && needsIfMatch) {
    throw new Refusal(
      "precondition-required",
      `This write must name the version that it started from. Resend it with the ETag that you read, in the form If-Match: "${guard.kind}1".`,
    );
  }
  if (header === "*") requireOverwriter(caller);
  const versions = header ? await matchingVersions(header, guard) : undefined;
  if (isUnchanged(request.headers.get("if-none-match"), guard.etag)) {
    throw await guard.refusal("If-None-Match matches what is stored, so nothing was written. Leave that header out.");
  }
  return versions;
}

export async function checkRead(request: Request, guard: Guard) {
  const header = ifMatchOf(request);
  if (header) await matchingVersions(header, guard);
}

/** A file's tags are not numbers, so its use case compares them. A malformed or weak tag in If-Match matches nothing. */
export function fileGuardOf({ headers }: Request): FileGuard {
  const tagsIn = (name: string, takesWeak: boolean) => {
    const header = headers.get(name)?.trim();
    if (!header) return undefined;
    if (header === "*") return "any";
    return (parseTags(header) ?? []).flatMap(({ weak, tag }) => (takesWeak || !weak ? tag : []));
  };
  return { ifMatch: tagsIn("if-match", false), ifNoneMatch: tagsIn("if-none-match", true) };
}
