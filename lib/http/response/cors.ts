import type { Reply } from "./reply";

export const allowedOriginOf = (request: Request, corsOrigins: string[]) =>
  corsOrigins.find((origin) => origin === request.headers.get("origin"));

/** Never with credentials: another site's page calls with a token, not with the user's cookie. */
export function addCorsHeaders({ headers }: Reply, request: Request, corsOrigins: string[]) {
  if (corsOrigins.length === 0) return;
  headers.vary = "Origin";
  const origin = allowedOriginOf(request, corsOrigins);
  if (!origin) return;
  headers["access-control-allow-origin"] = origin;
  headers["access-control-expose-headers"] =
    "ETag, Location, Retry-After, Content-Disposition, Content-Range, Preference-Applied, X-Request-Id, Keepboth-Size, Keepboth-Workspace";
  if (request.method !== "OPTIONS") return;
  headers["access-control-allow-methods"] = headers.allow ?? "GET";
  headers["access-control-allow-headers"] =
    "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, If-Range, Prefer, Range, Keepboth-Workspace, Last-Event-ID, Mcp-Method, Mcp-Name, Mcp-Protocol-Version";
  headers["access-control-max-age"] = "600";
}
