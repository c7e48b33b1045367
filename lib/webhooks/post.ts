import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { type AllowedHosts, mayConnect } from "./addresses";

export const answerSeconds = 15;
const mostRedirects = 3;

/** How an attempt ended. The receiver's own words are left out: they may repeat a title, or come from the intranet. */
export interface Result {
  status: number | null;
  /** Null if it arrived. */
  error: string | null;
  retryAfterSeconds?: number;
}

export const notAllowed = "leads to a private or local address, which the server's WEBHOOK_ALLOWED_HOSTS does not list";

/** The addresses of a URL's host that may be connected to. */
export async function allowedAddresses({ hostname }: URL, allowed: AllowedHosts, signal: AbortSignal) {
  const host = hostname.replace(/^\[|\]$/g, "");
  signal.throwIfAborted();
  const aborted = once(signal, "abort").then(() => Promise.reject(signal.reason));
  const addresses = await Promise.race([lookup(host, { all: true }), aborted]);
  return addresses.filter(({ address }) => mayConnect(host, address, allowed));
}

export interface Message {
  headers: Record<string, string>;
  body: string;
}

async function send(url: URL, addresses: LookupAddress[], { headers, body }: Message, signal: AbortSignal) {
  const options = { method: "POST", headers, signal, agent: false, autoSelectFamily: true };
  const outgoing = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
    ...options,
    // Asked again, a name could give another address than the ones that were checked.
    lookup: (_host, _options, found) => process.nextTick(found, null, addresses),
  });
  const incoming = await new Promise<IncomingMessage>((resolve, reject) =>
    outgoing.on("response", resolve).on("error", reject).on("close", reject).end(body),
  );
  incoming.destroy();
  return incoming;
}

function resultOf(status: number, retryAfter = ""): Result {
  if (status >= 200 && status < 300) return { status, error: null };
  const advice = status >= 300 && status < 400 ? " Use the address that it redirects to." : "";
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return { status, error: `The receiver answered ${status}.${advice}`, retryAfterSeconds: seconds || undefined };
}

async function follow(first: URL, message: Message, allowed: AllowedHosts, signal: AbortSignal): Promise<Result> {
  for (let [url, redirects] = [first, 0]; ; redirects++) {
    const addresses = await allowedAddresses(url, allowed, signal);
    if (addresses.length === 0) {
      return { status: null, error: `${redirects > 0 ? "The receiver's redirect" : "The address"} ${notAllowed}.` };
    }
    const { statusCode = 0, headers } = await send(url, addresses, message, signal);
    // Only these two ask for the same POST again.
    const next = (statusCode === 307 || statusCode === 308) && headers.location && URL.parse(headers.location, url);
    if (!next || redirects === mostRedirects || ![url.protocol, "https:"].includes(next.protocol)) {
      return resultOf(statusCode, headers["retry-after"]);
    }
    url = next;
  }
}

const causes: Record<string, string> = {
  ENOTFOUND: "No host has that name.",
  ECONNREFUSED: "The receiver refused the connection.",
  ECONNRESET: "The receiver hung up without an answer.",
};

/** One attempt, which never throws. `stop` cuts it short. */
export async function post(url: string, message: Message, allowed: AllowedHosts, stop: AbortSignal): Promise<Result> {
  const attempt = new AbortController();
  const cutShort = () => attempt.abort("The server stopped before the receiver answered.");
  const timer = setTimeout(
    () => attempt.abort(`No answer came within ${answerSeconds} seconds.`),
    answerSeconds * 1000,
  );
  stop.addEventListener("abort", cutShort);
  try {
    return await follow(new URL(url), message, allowed, attempt.signal);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException | undefined)?.code ?? "no valid answer";
    return { status: null, error: attempt.signal.reason ?? causes[code] ?? `The connection failed: ${code}.` };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", cutShort);
  }
}
