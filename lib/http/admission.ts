import type { Caller } from "@/lib/access/caller";
import { admitLocally, refusedInLocalMode } from "@/lib/access/local-mode";
import { isFromAnotherOrigin } from "@/lib/access/origin";
import type { Mode } from "@/lib/contract/accounts";
import { Refusal } from "@/lib/contract/refusal";
import type { Runtime } from "@/lib/server/runtime";
import type { Connection } from "./connection";
import { allowedOriginOf } from "./cors";

export const challenge = (detail: string) =>
  new Refusal("unauthenticated", detail, { headers: { "www-authenticate": 'Bearer realm="Keepboth"' } });

export function unauthenticated(mode: Mode): Refusal {
  const detail =
    mode === "setup"
      ? "Keepboth has no accounts yet. Open /setup and enter the code from the server's log, or run `keepboth user add EMAIL --role admin`."
      : "Sign in, or send a valid personal API token as `Authorization: Bearer TOKEN`.";
  return challenge(detail);
}

/** A browser adds cookies and reaches loopback for any page that asks. It never adds a token by itself. */
function checkOrigin(request: Request, { settings }: Runtime, mode: Mode) {
  if (!isFromAnotherOrigin(request.headers, settings.publicUrl)) return;
  const isAllowed = allowedOriginOf(request, settings.corsOrigins) !== undefined;
  if (mode === "local") {
    if (!isAllowed) throw refusedInLocalMode("this write comes from a page of another origin");
  } else if (!isAllowed || request.headers.has("cookie")) {
    throw new Refusal("forbidden", "A page of another origin may write only with a token, and without cookies.");
  }
}

/** A browser's tabs share one cookie. A tab that names its account is not heard once someone else has signed in. */
function ifMeant(caller: Caller | undefined, { headers }: Request) {
  const meant = headers.get("keepboth-account");
  return caller?.via === "session" && meant !== null && meant !== caller.userId ? undefined : caller;
}

/** Decides whether a request is heard at all, and who sent it. */
export async function admit(request: Request, connection: Connection, runtime: Runtime) {
  const mode = await runtime.gate.mode();
  if (mode === "local") admitLocally(request.headers, connection.httpVersion);
  const caller = ifMeant(await runtime.gate.identify(mode, request.headers), request);
  if (request.method !== "GET" && request.method !== "HEAD") {
    if (caller?.via !== "token") checkOrigin(request, runtime, mode);
    if (caller) await runtime.rateLimits.countWrite(caller);
  }
  return { mode, caller };
}
