import { Refusal } from "@/lib/contract/refusal";
import { forwardedHosts, type HeaderSource, isLoopback } from "./network";

/** Whose socket is at the other end: the server's `own` user's, or an `other`'s. It is `unnamed` off Linux. */
export type PeerUser = "own" | "other" | "unknown" | "unnamed";

export const refusedInLocalMode = (cause: string) =>
  new Refusal(
    "forbidden",
    `Keepboth has no accounts yet, so it serves only the user who started it, on its own machine, and ${cause}. To make the first account, open /setup and enter the code from the server's log, or run \`keepboth user add EMAIL --role admin\`.`,
  );

function signOfStranger(headers: HeaderSource, { httpVersion, peerUser }: { httpVersion: string; peerUser: PeerUser }) {
  if (!isLoopback(headers.get("host") ?? "")) return "this request's Host is not a loopback address";
  if (!forwardedHosts(headers).every(isLoopback)) return "this request was forwarded from another address";
  // A stock nginx proxy_pass rewrites Host and adds no header. Only its HTTP version and its user give it away.
  if (httpVersion === "1.0") return "this request uses HTTP/1.0, as a proxy does";
  if (peerUser === "other") return "this connection comes from another user of the machine, such as a proxy";
  if (peerUser === "unknown") return "the system did not say whose connection this is";
  return undefined;
}

/** Local mode makes its caller the admin, so it turns away whoever may be someone else. */
export function localRefusal(...request: Parameters<typeof signOfStranger>): Refusal | undefined {
  const cause = signOfStranger(...request);
  return cause ? refusedInLocalMode(cause) : undefined;
}
