import { randomBytes } from "node:crypto";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { localRefusal } from "@/lib/access/local-mode";
import { Refusal } from "@/lib/contract/refusal";
import type { Connection } from "@/lib/http/request/connection";
import { plainPage, problemReply, type Reply } from "@/lib/http/response/reply";
import { pageHeaders } from "@/lib/http/response/security-headers";
import { escapeHtml, pageAround } from "@/lib/markdown/page-shell";
import type { Runtime } from "./runtime";

export type NodeHandler = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

export async function startNext(dir: string, dev: boolean, httpServer: Server): Promise<NodeHandler> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dir, dev, httpServer, webpack: true });
  await app.prepare();
  return app.getRequestHandler();
}

export function send(outgoing: ServerResponse, { status, headers, body }: Reply) {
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

function explanationOf({ message }: Refusal): Reply {
  const text = escapeHtml(message).replace(/`(.*?)`/g, "<code>$1</code>");
  const html = `<h1>This Keepboth is not open to you yet</h1><p>${text}</p><p><a href="/setup">Make the first account</a></p>`;
  return plainPage(pageAround("Not open yet", html), { "cache-control": "no-store" }, 403);
}

/** Pages hold no data, but someone whom local mode refuses should learn why, and be able to reach set-up. */
async function refusalOfPage({ gate }: Runtime, { headers, url = "" }: IncomingMessage, connection: Connection) {
  // With the database down, the page still loads and says so.
  if (/^\/setup(\?|$)/.test(url) || (await gate.mode().catch(() => {})) !== "local") return undefined;
  const refusal = localRefusal({ get: (name) => headers[name]?.toString() ?? null }, connection);
  return refusal && (headers.accept?.includes("text/html") ? explanationOf(refusal) : problemReply(refusal));
}

/** Serves a page under a policy that runs only our own scripts. */
export function securePages(runtime: Runtime, next: NodeHandler, dev: boolean) {
  return async (incoming: IncomingMessage, outgoing: ServerResponse, connection: Connection) => {
    const refusal = await refusalOfPage(runtime, incoming, connection);
    if (refusal) return send(outgoing, refusal);
    const scripts = `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`;
    // CodeMirror and Radix write style elements as they go.
    const headers = pageHeaders("default-src 'self'", scripts, "style-src 'self' 'unsafe-inline'", "object-src 'none'");
    // Next.js takes the nonce for its inline scripts from this request header.
    incoming.headers["content-security-policy"] = headers["content-security-policy"];
    outgoing.setHeaders(new Map(Object.entries({ ...runtime.securityHeaders, ...headers })));
    await next(incoming, outgoing);
  };
}
