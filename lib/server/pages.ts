import { randomBytes } from "node:crypto";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { admitLocally } from "@/lib/access/local-mode";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import { problemReply } from "@/lib/http/reply";
import { pageHeaders } from "@/lib/http/security-headers";
import type { Runtime } from "./runtime";

export type NodeHandler = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

export async function startNext(dir: string, dev: boolean, httpServer: Server): Promise<NodeHandler> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dir, dev, httpServer, webpack: true });
  await app.prepare();
  return app.getRequestHandler();
}

export async function refuse(outgoing: ServerResponse, refusal: Refusal) {
  const { status, headers, body } = problemReply(refusal);
  outgoing.writeHead(status, headers).end(body);
}

/** Next.js would answer a write to a page with 200, as if it had saved, and a broken escape with a bare 500. */
export function misuseOfPage({ method, url = "" }: IncomingMessage): Refusal | undefined {
  if (method !== "GET" && method !== "HEAD") {
    const detail =
      "This address is a page, which can only be read. The API's paths are like /documents/1; see /reference.";
    return new Refusal("method-not-allowed", detail, { headers: { allow: "GET, HEAD" } });
  }
  try {
    decodeURIComponent(url.split("?", 1)[0] ?? "");
    return undefined;
  } catch {
    return new Refusal("not-found", "Nothing is at this address, which has a broken % escape.");
  }
}

/** Pages hold no data, but someone who reaches local mode from outside should learn why it will not work. */
async function localRefusal({ gate }: Runtime, { headers, httpVersion }: IncomingMessage) {
  try {
    if ((await gate.mode()) === "local")
      admitLocally({ get: (name) => headers[name]?.toString() ?? null }, httpVersion);
  } catch (error) {
    // With the database down, the page still loads and says so.
    if (isRefusal(error)) return error;
  }
  return undefined;
}

/** Serves a page under a policy that runs only our own scripts. */
export function securePages(runtime: Runtime, next: NodeHandler, dev: boolean): NodeHandler {
  return async (incoming, outgoing) => {
    const refusal = await localRefusal(runtime, incoming);
    if (refusal) return refuse(outgoing, refusal);
    const scripts = `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`;
    // CodeMirror and Radix write style elements as they go.
    const headers = pageHeaders("default-src 'self'", scripts, "style-src 'self' 'unsafe-inline'", "object-src 'none'");
    // Next.js takes the nonce for its inline scripts from this request header.
    incoming.headers["content-security-policy"] = headers["content-security-policy"];
    outgoing.setHeaders(new Map(Object.entries({ ...runtime.securityHeaders, ...headers })));
    await next(incoming, outgoing);
  };
}
