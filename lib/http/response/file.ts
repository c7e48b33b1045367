import { Refusal } from "@/lib/contract/refusal";
import { bytesOf, type Download } from "@/lib/files/reading";
import { admitsTag } from "@/lib/files/refusals";
import { chunkBytes } from "@/lib/files/upload";
import type { BaseContext } from "../context";
import { fileGuardOf, isUnchanged } from "../request/preconditions";
import { rangeOf } from "../request/range";
import { fileHeaders } from "./file-headers";
import { notModified, type Reply, reply } from "./reply";
import { streamOf } from "./stream";

/** A copy that is kept is used only after asking again, so no cache outlasts access. */
const byAudience = {
  public: { "cache-control": "public, no-cache, no-transform" },
  team: { "cache-control": "private, no-cache, no-transform", "cross-origin-resource-policy": "same-origin" },
  private: { "cross-origin-resource-policy": "same-origin" },
};

/** Streams a file, or the part of it that was asked for, in the order of RFC 9110: 412, 304, then 206. */
export function fileReply(context: BaseContext, file: Download): Reply {
  const { request, database } = context;
  const { etag, size } = file;
  if (!admitsTag(fileGuardOf(request).ifMatch ?? "any", etag)) {
    throw new Refusal("precondition-failed", "This file holds other bytes now. Read it again.", { headers: { etag } });
  }
  const { "content-type": type, ...safety } = fileHeaders(file.name);
  // A browser applies the headers of a 304 to the copy that it has kept.
  const always = { ...safety, ...byAudience[file.audience], etag };
  if (isUnchanged(request.headers.get("if-none-match"), etag)) return notModified(etag, always);

  const range = rangeOf(request, size, etag);
  const { start, end } = range ?? { start: 0, end: size };
  const headers = {
    ...always,
    "accept-ranges": "bytes",
    "content-length": String(end - start),
    // Next.js and compressing proxies drop Content-Length.
    "keepboth-size": String(size),
    "last-modified": new Date(file.modified_at).toUTCString(),
    "x-accel-buffering": "no",
    ...(range && { "content-range": `bytes ${start}-${end - 1}/${size}` }),
  };
  const body = streamOf(context, "download", bytesOf(database, file.hash, start, end));
  return { ...reply(type, body, headers, range ? 206 : 200), heldBytes: Math.min(size, chunkBytes) };
}
