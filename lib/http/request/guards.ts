import { getLive } from "@/lib/content/live/setting";
import { outsideTrash, permittedStanding, readableItem } from "@/lib/content/permitted";
import { staleRefusal, staleSetting } from "@/lib/content/refusals";
import { getSharing } from "@/lib/content/sharing/sharing";
import type { BaseVersions } from "@/lib/content/writing/precondition";
import { etagOf, type ItemRef, type TagKind } from "@/lib/contract/collections";
import { type Endpoint, type ItemPermission, type Method, needsIfMatch } from "@/lib/contract/endpoints/endpoint";
import { getPublication } from "@/lib/publishing/publication";
import type { MemberContext } from "../context";
import { type Draft, notModified } from "../response/reply";
import { checkRead, checkWrite, type Guard, isUnchanged } from "./preconditions";

// Applies an endpoint's guard to the item in the path, or to one of its settings.

type ItemContext = MemberContext & { ref: ItemRef };

const settings = { s: getSharing, p: getPublication, l: getLive };

/** What is current is read only for a refusal, since an item's body may be large. */
const guardOf = ({ database, caller, ref }: ItemContext, kind: TagKind, etag: string): Guard => ({
  kind,
  etag,
  async refusal(cause) {
    if (kind !== "v") return staleSetting(await settings[kind](database, caller, ref), cause);
    return staleRefusal(
      { kind: "stale", current: await readableItem(database, caller, ref) },
      "precondition-failed",
      cause,
    );
  },
});

type Standing = Awaited<ReturnType<typeof permittedStanding>>;

function currentTag({ database, caller, ref }: ItemContext, kind: TagKind, item: Standing) {
  if (kind === "p" || kind === "l") return settings[kind](database, caller, ref).then(({ etag }) => etag);
  return etagOf(kind === "v" ? item.version : item.sharing_version, kind);
}

/** Existence, permission, then the tags. The use case checks again as it writes, from the versions returned here. */
export async function checkItem(
  context: ItemContext,
  method: Method,
  endpoint: Endpoint,
  permission: ItemPermission,
): Promise<BaseVersions | undefined> {
  const { database, caller, ref } = context;
  const item = await permittedStanding(database, caller, ref, permission);
  const { tag, outsideTrash: mustBeLive } = endpoint.guard ?? {};
  if (!tag || method === "GET") return undefined;
  const guard = guardOf(context, tag, await currentTag(context, tag, item));
  const versions = await checkWrite(context, guard, needsIfMatch(method, endpoint));
  if (mustBeLive) outsideTrash(ref, item);
  return versions;
}

/** The tag that If-None-Match names, if it is current. It is found without reading the answer. */
export async function unchangedTag(context: ItemContext, { permission, guard }: Endpoint) {
  const { request, database, caller, ref } = context;
  if (typeof permission !== "object" || !guard?.tag || request.headers.has("if-match")) return undefined;
  const item = await permittedStanding(database, caller, ref, permission.item);
  if (guard.outsideTrash) outsideTrash(ref, item);
  const etag = await currentTag(context, guard.tag, item);
  return isUnchanged(request.headers.get("if-none-match"), etag) ? etag : undefined;
}

/** For a read with If-Match. In the order of RFC 9110: 412 for If-Match, then 304 for If-None-Match. */
export async function conditionalAnswer(context: ItemContext, kind: TagKind, reply: Draft): Promise<Draft> {
  const etag = reply.headers.etag as string;
  await checkRead(context.request, guardOf(context, kind, etag));
  return isUnchanged(context.request.headers.get("if-none-match"), etag) ? notModified(etag) : reply;
}
