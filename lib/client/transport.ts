import type { Call } from "../contract/endpoints";
import { splitCall } from "../contract/endpoints/endpoint";
import type { ProblemDetails } from "../contract/problem-details";
import { ConnectionError, errorFor, isTransient, KeepbothError } from "./errors";
import type { AnswerOf, AnyRequest, RequestOf } from "./requests";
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

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const isProblem = (value: unknown): value is ProblemDetails =>
  isObject(value) && String(value.type).startsWith("/problems/") && typeof value.detail === "string";

/** The answer to a HEAD says no more than its status. */
function problemWithoutBody({ status, headers }: Response): ProblemDetails | undefined {
  if (headers.get("content-type") !== "application/problem+json") return undefined;
  return { type: "/problems/", title: "Refused", status, detail: `Keepboth answered HTTP ${status}.` };
}

/** A path keeps its slashes, unless fetch would resolve a `..` in it and so call something else. */
function encodeParam(name: string, value: string) {
  const encoded = encodeURIComponent(value);
  return name === "path" && !/(^|\/)\.{0,2}(\/|$)/.test(value) ? encoded.replaceAll("%2F", "/") : encoded;
}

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
  json<Name extends Call>(call: Name, request: RequestOf<Name>, expected: keyof AnswerOf<Name> & string) {
    return this.send(call, request, async (response) => {
      const answer = await this.parse(response, request);
      if (isObject(answer) && expected in answer) return answer as AnswerOf<Name>;
      throw this.foreignAnswer(response);
    });
  }

  /** A successful response whose body is still unread. */
  response<Name extends Call>(call: Name, request: RequestOf<Name>): Promise<Response> {
    return this.send(call, request, async (response) => response);
  }

  /** A download whose body is still unread. An answer of another type did not come from Keepboth. */
  file<Name extends Call>(call: Name, request: RequestOf<Name>, type: string): Promise<Response> {
    return this.send(call, request, async (response) => {
      if (response.headers.get("content-type")?.startsWith(type)) return response;
      await response.body?.cancel();
      throw this.foreignAnswer(response);
    });
  }

  foreignAnswer(response: Response): ConnectionError {
    const message = `The answer (HTTP ${response.status}) did not come from Keepboth. Check the address and any proxy.`;
    return new ConnectionError(message, response.status);
  }

  private async send<Result>(call: Call, request: AnyRequest, read: (response: Response) => Promise<Result>) {
    const { method, path } = splitCall(call);
    const [url, init] = [this.urlOf(path, request), this.requestInit(method, request)];
    const resends = request.once ? 0 : (this.options.resends ?? 6);
    for (let attempt = 0; ; attempt++) {
      let response: Response | undefined;
      try {
        response = await this.fetch(url, init);
        this.workspace ??= response.headers.get("keepboth-workspace") ?? undefined;
        if (response.ok) return await read(response);
        const refusal = request.head ? problemWithoutBody(response) : await this.parse(response, request);
        throw isProblem(refusal) ? errorFor(refusal) : this.foreignAnswer(response);
      } catch (error) {
        if (attempt >= resends || !isTransient(error)) throw error;
        await sleep(Math.max(0, retryAfter(response)) + jitteredDelay(attempt, 200, 5000), request.signal);
      }
    }
  }

  private urlOf(template: string, { params = {}, query = {} }: AnyRequest): string {
    const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeParam(name, String(params[name])));
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
    return `${this.url}${path}${String(search) && `?${search}`}`;
  }

  private requestInit(method: string, request: AnyRequest): RequestInit {
    const { body, bytes, head, ifMatch, once, idempotencyKey, signal, keepalive } = request;
    const headers = { ...request.headers };
    if (this.options.token) headers.authorization = `Bearer ${this.options.token}`;
    if (this.workspace) headers["keepboth-workspace"] = this.workspace;
    if (ifMatch) headers["if-match"] = ifMatch.etag;
    if (request.minimal) headers.prefer = "return=minimal";
    if (body !== undefined) headers["content-type"] = "application/json";
    if (method !== "GET" && !once) headers["idempotency-key"] = keyAsHeader(idempotencyKey ?? randomKey());
    const payload = body === undefined ? (bytes as BodyInit | undefined) : JSON.stringify(body);
    return { method: head ? "HEAD" : method, headers, signal, keepalive, body: payload };
  }

  private async fetch(url: string, init: RequestInit): Promise<Response> {
    try {
      // A redirect would turn a write into a GET, whose answer would look like success.
      // A browser may still hold an answer from another workspace, under the same address and tag.
      return await (this.options.fetch ?? fetch)(url, { ...init, redirect: "manual", cache: "no-store" });
    } catch (cause) {
      init.signal?.throwIfAborted();
      throw new ConnectionError(`Could not reach Keepboth${this.url && ` at ${this.url}`}.`, undefined, { cause });
    }
  }

  private async parse(response: Response, { signal }: AnyRequest): Promise<unknown> {
    try {
      return await response.json();
    } catch {
      signal?.throwIfAborted();
      throw this.foreignAnswer(response);
    }
  }
}
