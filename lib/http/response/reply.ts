import { problems, problemType } from "@/lib/contract/problems";
import type { Refusal } from "@/lib/contract/refusal";
import { type Pieces, toJson } from "./pieces";
import { plainPageHeaders } from "./security-headers";

/** An answer, before it becomes a Response. Header names are in lower case. */
export interface Reply<Body = string | ReadableStream<Uint8Array> | null> {
  status: number;
  headers: Record<string, string>;
  body: Body;
  /** For a stream that keeps much in memory between reads: about how much. */
  heldBytes?: number;
  cookies?: string[];
}

/** A reply whose body may still be to write, which `Downloads` does. */
export type Draft = Reply<Reply["body"] | Pieces>;

/**
 * Never stored: a kept `"v1"` would pass for another workspace's at the same address, and outlast a sign-out.
 * `no-transform` keeps proxies and Next.js from compressing, which would weaken tags and hold back streams.
 */
const privateCache = "private, no-cache, no-store, no-transform";

export const reply = <Body>(
  contentType: string,
  body: Body,
  headers?: Reply["headers"],
  status = 200,
): Reply<Body> => ({
  status,
  headers: { "content-type": contentType, "cache-control": privateCache, ...headers },
  body,
});

export const json = (value: unknown, headers?: Reply["headers"], status?: number) =>
  reply("application/json", toJson(value), headers, status);

export const plainPage = (html: string, headers: Reply["headers"], status?: number) =>
  reply("text/html; charset=utf-8", html, { ...plainPageHeaders(), ...headers }, status);

export const notModified = (etag: string, headers?: Reply["headers"]): Reply => ({
  status: 304,
  headers: { etag, "cache-control": privateCache, ...headers },
  body: null,
});

function problemWith<Body>(write: (details: object) => Body, { problem, message, extra }: Refusal) {
  const { status, title } = problems[problem];
  const body = write({ type: problemType(problem), title, status, detail: message, ...extra.members });
  return reply("application/problem+json", body, { "cache-control": "no-store", ...extra.headers }, status);
}

export const problemReply = (refusal: Refusal): Reply => problemWith(JSON.stringify, refusal);

/** For a refusal that can be as large as a success, since it carries the current item. */
export const problemDraft = (refusal: Refusal): Draft => problemWith(toJson, refusal);
