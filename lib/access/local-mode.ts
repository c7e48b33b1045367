import { Refusal } from "@/lib/contract/refusal";
import { forwardedHosts, type HeaderSource, isLoopback } from "./network";

export const refusedInLocalMode = (cause: string) =>
  new Refusal(
    "forbidden",
    `Keepboth has no accounts yet, so it serves only this machine, and ${cause}. To set up accounts, open /setup on this machine or run \`keepboth user add EMAIL --role admin\`.`,
  );

/** Local mode makes every caller the admin, so it turns away whatever looks as if it came from somewhere else. */
export function admitLocally(headers: HeaderSource, httpVersion: string) {
  if (!isLoopback(headers.get("host") ?? "")) throw refusedInLocalMode("this request's Host is not a loopback address");
  if (!forwardedHosts(headers).every(isLoopback)) {
    throw refusedInLocalMode("this request was forwarded from another address");
  }
  // A stock nginx proxy_pass rewrites Host and adds no header. Only its HTTP version gives it away.
  if (httpVersion === "1.0") throw refusedInLocalMode("this request uses HTTP/1.0, as a proxy does");
}
