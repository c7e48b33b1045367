import type { Caller } from "@/lib/access/caller";
import { localRefusal, refusedInLocalMode } from "@/lib/access/local-mode";
import { isFromAnotherOrigin } from "@/lib/access/origin";
import type { Mode } from "@/lib/contract/accounts";
import { Refusal } from "@/lib/contract/refusal";
import type { Runtime } from "@/lib/server/runtime";
import type { Connection } from "./connection";
import { allowedOriginOf } from "./cors";

export const challenge = (detail: string) =>
  new Refusal("unauthenticated", detail, { headers: { "www-authenticate": 'Bearer realm="Keepboth"' } });

export function unauthenticated(mode: Mode, { headers }: Request): Refusal {
  if (mode === "setup") {
    return challenge(
      "Keepboth has no accounts yet. Open /setup and enter the code from the server's log, or run `keepboth user add EMAIL --role admin`.",
    );
  }
  if (headers.has("keepboth-account")) return challenge("You are signed out. Sign in again.");
  return challenge("Sign in, or send a valid personal API token as `Authorization: Bearer TOKEN`.");
}

/** A browser adds cookies and reaches loopback for any page that asks. It never adds a token by itself. */
function originRefusal(request: Request, { settings }: Runtime, mode: Mode): Refusal | undefined {
  if (!isFromAnotherOrigin(request.headers, settings.publicUrl)) return undefined;
  const isAllowed = allowedOriginOf(request, settings.corsOrigins) !== undefined;
  if (mode === "local") {
    return isAllowed ? undefined : refusedInLocalMode("this write comes from a page of another origin");
  }
  if (isAllowed && !request.headers.has("cookie")) return undefined;
  return new Refusal(
    "forbidden",
    "A page of another origin may write only with a token, and without cookies. If this is Keepboth's own page, behind a proxy, start the server with PUBLIC_URL set to its address.",
  );
}

/** A browser's tabs share one cookie. A tab that names its account is not heard once someone else has signed in. */
function isForAnotherAccount(caller: Caller, { headers }: Request) {
  const account = headers.get("keepboth-account");
  return caller.via === "session" && account !== null && account !== caller.userId;
}

/** Ids and tags start again in each workspace, so a caller that has read from one names it. */
export function checkWorkspace({ headers }: Request, { workspaceId }: Runtime) {
  if ((headers.get("keepboth-workspace") ?? workspaceId) === workspaceId) return;
  throw new Refusal(
    "other-workspace",
    "Another workspace now answers at this address, so nothing was read or written. Check the address, or start afresh.",
  );
}

export interface Admission {
  mode: Mode;
  caller: Caller | undefined;
  /** Why the request is not to be heard at all. */
  refusal?: Refusal;
}

export async function admit(request: Request, connection: Connection, runtime: Runtime): Promise<Admission> {
  const mode = await runtime.gate.mode();
  const stranger = mode === "local" && localRefusal(request.headers, connection);
  if (stranger) return { mode, caller: undefined, refusal: stranger };
  const identified = await runtime.gate.identify(mode, request.headers);
  const caller = identified && !isForAnotherAccount(identified, request) ? identified : undefined;
  if (request.method !== "GET" && request.method !== "HEAD") {
    const refusal = caller?.via !== "token" && originRefusal(request, runtime, mode);
    if (refusal) return { mode, caller: undefined, refusal };
    if (caller) await runtime.rateLimits.countWrite(caller);
  }
  return { mode, caller };
}
