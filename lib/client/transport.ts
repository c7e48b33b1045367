import type { ProblemDetails } from "../contract/problem-details";
import { ConnectionError, errorFor, isTransient, KeepbothError } from "./errors";
import { jitteredDelay, retryAfter, sleep } from "./waiting";

export interface ClientOptions {
  /** Such as `http://127.0.0.1:3000`. In a browser, the page's own origin when left out. */
  url?: string;
  /** A personal API token. Local mode needs none. */
  token?: string;
  /** How often to resend after a lost answer, 408, 429 or 503. The default is 6. */
  resends?: number;
  fetch?: typeof fetch;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  /** Names this write, so that sending it again cannot make it twice. Random when left out. */
  idempotencyKey?: string;
}

export interface Call extends WriteOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  /** For the writes that keep no idempotency record, which are never resent. */
  once?: boolean;
  keepalive?: boolean;
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const isProblem = (value: unknown): value is ProblemDetails =>
  isObject(value) && String(value.type).startsWith("/problems/") && typeof value.detail === "string";

/** A header holds only plain ASCII, and loses spaces at its ends. Different keys stay different. */
const keyAsHeader = (key: string) => key.replace(/[^ -~]+|%|^ | $/gu, encodeURIComponent);

/** fetch fails on these as it does on a lost connection, so they would be resent and blamed on the server. */
function checkOptions({ url, token }: ClientOptions) {
  if (url && !/^(https?:\/\/[^/@]+(\/|$)|\/)/i.test(url)) {
    throw new KeepbothError("The url must start with http:// or https://, and hold no user name or password.");
  }
  if (token && /[^!-~]/.test(token.trim())) {
    throw new KeepbothError("The token holds a character that no token has, such as a space or a curly quote.");
  }
}

export class Transport {
  private readonly url: string;
  /** The workspace that answered first. Every later call names it, so that none can reach another. */
  private workspace?: string;

  constructor(private readonly options: ClientOptions) {
    checkOptions(options);
    this.url = (options.url ?? "").replace(/\/+$/, "");
  }

  /** The JSON answer. One without the field `expected` did not come from Keepboth, whatever its status. */
  json<Answer extends object>(call: Call, expected: keyof Answer & string): Promise<Answer> {
    return this.send(call, async (response) => {
      const answer = await this.parse(response, call);
      if (isObject(answer) && expected in answer) return answer as Answer;
      throw this.foreignAnswer(response);
    });
  }

  /** A successful response whose body is still unread. */
  response(call: Call): Promise<Response> {
    return this.send(call, async (response) => response);
  }

  /** A download whose body is still unread. An answer of another type did not come from Keepboth. */
  file(call: Call, type: string): Promise<Response> {
    return this.send(call, async (response) => {
      if (response.headers.get("content-type")?.startsWith(type)) return response;
      await response.body?.cancel();
      throw this.foreignAnswer(response);
    });
  }

  foreignAnswer(response: Response): ConnectionError {
    const message = `The answer (HTTP ${response.status}) did not come from Keepboth. Check the address and any proxy.`;
    return new ConnectionError(message, response.status);
  }

  private async send<Result>(call: Call, read: (response: Response) => Promise<Result>): Promise<Result> {
    const init = this.requestInit(call);
    const resends = call.once ? 0 : (this.options.resends ?? 6);
    for (let attempt = 0; ; attempt++) {
      let response: Response | undefined;
      try {
        response = await this.fetch(call, init);
        this.workspace ??= response.headers.get("keepboth-workspace") ?? undefined;
        if (response.ok) return await read(response);
        const refusal = await this.parse(response, call);
        throw isProblem(refusal) ? errorFor(refusal) : this.foreignAnswer(response);
      } catch (error) {
        if (attempt >= resends || !isTransient(error)) throw error;
        await sleep(Math.max(0, retryAfter(response)) + jitteredDelay(attempt, 200, 5000), call.signal);
      }
    }
  }

  private requestInit({ method = "GET", json, once, idempotencyKey, signal, keepalive, ...call }: Call): RequestInit {
    const headers = { ...call.headers };
    if (this.options.token) headers.authorization = `Bearer ${this.options.token}`;
    if (this.workspace) headers["keepboth-workspace"] = this.workspace;
    if (json !== undefined) headers["content-type"] = "application/json";
    if (method !== "GET" && !once) headers["idempotency-key"] = keyAsHeader(idempotencyKey ?? randomKey());
    return { method, headers, signal, keepalive, body: json === undefined ? undefined : JSON.stringify(json) };
  }

  private async fetch({ path, query = {}, signal }: Call, init: RequestInit): Promise<Response> {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
    const url = `${this.url}${path}${String(search) && `?${search}`}`;
    try {
      // A redirect would turn a write into a GET, whose answer would look like success.
      // A browser may still hold an answer from another workspace, under the same address and tag.
      return await (this.options.fetch ?? fetch)(url, { ...init, redirect: "manual", cache: "no-store" });
    } catch (cause) {
      signal?.throwIfAborted();
      throw new ConnectionError(`Could not reach Keepboth${this.url && ` at ${this.url}`}.`, undefined, { cause });
    }
  }

  private async parse(response: Response, { signal }: Call): Promise<unknown> {
    try {
      return await response.json();
    } catch {
      signal?.throwIfAborted();
      throw this.foreignAnswer(response);
    }
  }
}
