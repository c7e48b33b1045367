import type { FileRow } from "@/db/queries/files";
import type { Caller } from "@/lib/access/caller";
import { requireOverwriter } from "@/lib/access/permissions";
import { Refusal } from "@/lib/contract/refusal";
import { presentFile, tagOf } from "./presenters";

type Tags = readonly string[] | "any";

/** What a write expects to find at its path. */
export interface FileGuard {
  ifMatch?: Tags;
  ifNoneMatch?: Tags;
}

export const admitsTag = (tags: Tags, etag: string) => tags === "any" || tags.includes(etag);

/** The same words whether the file never existed or is hidden from the caller. */
export const missingFile = () =>
  new Refusal("not-found", "There is no such file. GET /tree lists the ones that there are.");

export function staleFile(current: FileRow | undefined) {
  const detail = current
    ? "The file at this path is not the one that you named, so nothing was written. Check `current`, then resend with its etag, quotes included, as If-Match."
    : "No file is at this path, so nothing was written. To create one, send If-None-Match: *.";
  return new Refusal("precondition-failed", detail, {
    members: { current: current ? presentFile(current) : null },
    headers: current && { etag: tagOf(current) },
  });
}

export function checkGuard(caller: Caller, { ifMatch, ifNoneMatch }: FileGuard, current: FileRow | undefined) {
  if (!ifMatch && ifNoneMatch !== "any") {
    throw new Refusal(
      "precondition-required",
      "Send If-None-Match: * to create a file, or If-Match with the ETag that you read to replace, move or delete one.",
    );
  }
  if (ifMatch === "any") requireOverwriter(caller);
  const matches = (tags: Tags) => current !== undefined && admitsTag(tags, tagOf(current));
  if ((ifMatch && !matches(ifMatch)) || (ifNoneMatch && matches(ifNoneMatch))) throw staleFile(current);
}
