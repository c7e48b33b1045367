import { problems, problemType } from "@/lib/contract/problems";
import type { Refusal } from "@/lib/contract/refusal";
import { plainPageHeaders } from "./security-headers";

/** An answer, before it becomes a Response. Header names are in lower case. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | ReadableStream<Uint8Array> | null;
  /** For a stream that keeps much in memory between reads: about how much. */
  heldBytes?: number;
  cookies?: string[];
}

/**
 * Never stored: a kept `"v1"` would pass for another workspace's at the same address, and outlast a sign-out.
 * `no-transform` keeps proxies and Next.js from compressing, which would weaken tags and hold back streams.
 */
const privateCache = "private, no-cache, no-store, no-transform";

export const reply = (contentType: string, body: Reply["body"], headers?: Reply["headers"], status = 200): Reply => ({
  status,
  headers: { "content-type": contentType, "cache-control": privateCache, ...headers },
  body,
});

export const json = (value: unknown, headers?: Reply["headers"], status?: number) =>
  reply("application/json", JSON.stringify(value), headers, status);

export const plainPage = (html: string, headers: Reply["headers"], status?: number) =>
  reply("text/html; charset=utf-8", html, { ...plainPageHeaders(), ...headers }, status);

export const notModified = (etag: string, headers?: Reply["headers"]): Reply => ({
  status: 304,
  headers: { etag, "cache-control": privateCache, ...headers },
  body: null,
});

export function problemReply({ problem, message, extra }: Refusal): Reply {
  const { status, title } = problems[problem];
  const body = JSON.stringify({ type: problemType(problem), title, status, detail: message, ...extra.members });
  return reply("application/problem+json", body, { "cache-control": "no-store", ...extra.headers }, status);
}
