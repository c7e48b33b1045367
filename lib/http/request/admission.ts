import type { Caller } from "@/lib/access/caller";
import { localRefusal, refusedInLocalMode } from "@/lib/access/local-mode";
import { isFromAnotherOrigin } from "@/lib/access/origin";
import type { Mode } from "@/lib/contract/accounts";
import { challenge, Refusal } from "@/lib/contract/refusal";
import type { Sender } from "../exchange";
import { allowedOriginOf } from "../response/cors";
import type { Services } from "../services";
import type { Connection } from "./connection";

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
function originRefusal(request: Request, { settings }: Services, mode: Mode): Refusal | undefined {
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
export function checkWorkspace({ headers }: Request, { workspaceId }: Services) {
  if ((headers.get("keepboth-workspace") ?? workspaceId) === workspaceId) return;
  throw new Refusal(
    "other-workspace",
    "Another workspace now answers at this address, so nothing was read or written. Check the address, or start afresh.",
  );
}

interface Admission extends Sender {
  /** Why the request is not to be heard at all. */
  refusal?: Refusal;
}

export async function admit(request: Request, connection: Connection, services: Services): Promise<Admission> {
  const mode = await services.gate.mode();
  const stranger = mode === "local" && localRefusal(request.headers, connection);
  if (stranger) return { mode, caller: undefined, refusal: stranger };
  const identified = await services.gate.identify(mode, request.headers);
  const caller = identified && !isForAnotherAccount(identified, request) ? identified : undefined;
  if (request.method !== "GET" && request.method !== "HEAD") {
    const refusal = caller?.via !== "token" && originRefusal(request, services, mode);
    if (refusal) return { mode, caller: undefined, refusal };
    if (caller) await services.rateLimits.countWrite(caller);
  }
  return { mode, caller };
}
