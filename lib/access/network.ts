import ipaddr from "ipaddr.js";

export type HeaderSource = Pick<Headers, "get">;

export type AddressRange = ReturnType<typeof ipaddr.parseCIDR>;

/** `10.0.0.1` or `10.0.0.0/8`. */
export function parseRange(text: string): AddressRange | undefined {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  const address = parseAddress(text);
  return address && [address, address.kind() === "ipv4" ? 32 : 128];
}

/** Drops the quotes, brackets and port that headers put around a host. */
function bareHost(text: string): string {
  const host = text.trim().replaceAll('"', "");
  return (/^\[(.*)\](?::\d+)?$/.exec(host) ?? /^([^:]*):\d+$/.exec(host))?.[1] ?? host;
}

function parseAddress(text: string) {
  const host = bareHost(text);
  return ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host) ? ipaddr.process(host) : undefined;
}

export const isLoopback = (host: string) =>
  /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host) || parseAddress(host)?.range() === "loopback";

/** Every client address and host name that proxies say they forwarded. */
export function forwardedHosts(headers: HeaderSource): string[] {
  const hosts: string[] = headers.get("forwarded")?.match(/(?<=\b(?:for|host)=)[^;,]*/gi) ?? [];
  for (const name of ["x-forwarded-for", "x-forwarded-host", "x-real-ip"]) {
    for (const host of headers.get(name)?.split(",") ?? []) hosts.push(host);
  }
  return hosts;
}

/** Who is calling, for rate limits. `X-Forwarded-For` counts only as far back as trusted proxies wrote it. */
export function clientAddress(peer: string, headers: HeaderSource, trustedProxies: AddressRange[]): string {
  const hops = headers.get("x-forwarded-for")?.split(",") ?? [];
  let client = parseAddress(peer);
  const isTrusted = () => trustedProxies.some((range) => client?.kind() === range[0].kind() && client.match(range));
  while (hops.length > 0 && isTrusted()) client = parseAddress(hops.pop() ?? "");
  if (!client) return "unknown";
  // One IPv6 subscriber has a whole /64 to pick from.
  return client.kind() === "ipv6" ? ipaddr.IPv6.networkAddressFromCIDR(`${client}/64`).toString() : client.toString();
}
