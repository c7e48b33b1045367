import ipaddr from "ipaddr.js";
import { type AddressRange, parseRange } from "@/lib/access/network";

/** What the operator lets webhooks reach beyond the public internet: host names, and ranges of addresses. */
export type AllowedHosts = (string | AddressRange)[];

export function parseAllowedHost(text: string) {
  // A port is refused, since dropping it would open every port.
  if (/^([^:]*|\[.*\]):\d+$/.test(text)) return undefined;
  return parseRange(text) ?? (/^[a-z][\w.-]*$/i.test(text) ? text.toLowerCase() : undefined);
}

const globalIpv6 = ipaddr.parseCIDR("2000::/3");

/** Whether a webhook may connect to `address`, which `host` stands for. */
export function mayConnect(host: string, address: string, allowed: AllowedHosts): boolean {
  const parsed = ipaddr.process(address);
  const isIn = (range: AddressRange) => parsed.kind() === range[0].kind() && parsed.match(range);
  const isPublic = parsed.range() === "unicast" && (parsed.kind() === "ipv4" || isIn(globalIpv6));
  return isPublic || allowed.some((entry) => (typeof entry === "string" ? entry === host : isIn(entry)));
}
