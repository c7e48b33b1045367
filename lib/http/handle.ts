import { signUpClosed } from "@/lib/access/people";
import { requirePermission } from "@/lib/access/permissions";
import type { BaseVersions } from "@/lib/content/writing/precondition";
import type { Receipt } from "@/lib/content/writing/receipts";
import { type Collection, type ItemRef, parsePositiveInteger } from "@/lib/contract/collections";
import { type Call, type EndpointOf, endpoints, type Part } from "@/lib/contract/endpoints";
import {
  collectionsAt,
  type Endpoint,
  isOpen,
  isRead,
  type Method,
  splitCall,
} from "@/lib/contract/endpoints/endpoint";
import { validate } from "@/lib/contract/validate";
import type { BaseContext, Context, MemberContext, Target } from "./context";
import type { Exchange, Sender } from "./exchange";
import { checkItem, conditionalAnswer, unchangedTag } from "./request/guards";
import { onlyOnce } from "./request/idempotency";
import { bodyOf, queryOf } from "./request/input";
import { prefersMinimal } from "./request/prefer";
import { type Draft, json, notModified } from "./response/reply";

export interface Handler {
  method: Method;
  /** Undefined for a path under neither. */
  collections: readonly (Collection | undefined)[];
  endpoint: Endpoint;
  answer(exchange: Exchange, sender: Sender): Promise<Draft>;
}

/** A call with a `media` type makes its own reply. */
type Answer<Name extends Call> = Promise<EndpointOf<Name> extends { media: string } ? Draft : Part<Name, "answer">>;

type ReplayOf<Name extends Call> =
  EndpointOf<Name> extends { idempotent: true }
    ? [replay: (target: Target<Name>, receipt: Receipt) => Answer<Name>]
    : [];

/** Every context is built in this one shape. Its type shows a handler only what its definition makes true. */
interface FullContext extends MemberContext {
  collection: Collection;
  ref: ItemRef;
  ifMatch?: BaseVersions;
  params?: unknown;
  query?: unknown;
  body?: unknown;
}

function contextOf({ request, path, upload, connection, services }: Exchange, { mode, caller }: Sender) {
  const { database } = services;
  // Id 0 names nothing, so a malformed one gets the same 404 as an unused one.
  const ref = { collection: path.collection, id: parsePositiveInteger(path.id) ?? 0 };
  const writer = { database, caller };
  const { collection } = ref;
  const set = {};
  return { request, upload, connection, services, database, mode, caller, writer, collection, ref, set } as FullContext;
}

/** Checks in the order that docs/api.md gives: all that can refuse a write comes before its body, but a version in it. */
async function checkRequest(method: Method, endpoint: Endpoint, exchange: Exchange, context: FullContext) {
  const { permission, guard, params, query, body } = endpoint;
  if (permission === "first-account" && context.mode === "team") throw signUpClosed();
  if (typeof permission === "string" && !isOpen(permission)) requirePermission(context.caller, permission);
  const checksItem = typeof permission === "object" && !endpoint.leavesCheckToUseCase;
  if (checksItem && !guard?.field) context.ifMatch = await checkItem(context, method, endpoint, permission.item);
  if (query) context.query = queryOf(exchange.request, query);
  if (body) context.body = await bodyOf(exchange, endpoint);
  if (params) context.params = validate(params, exchange.path);
  if (checksItem && guard?.field) context.ifMatch = await checkItem(context, method, endpoint, permission.item);
}

function replyOf({ media, status, minimalAnswer }: Endpoint, { request, set }: BaseContext, answer: unknown): Draft {
  if (media) return answer as Draft;
  const { etag } = answer as { etag?: string };
  const isMinimal = minimalAnswer !== undefined && prefersMinimal(request);
  const sent = isMinimal ? { ...(answer as object), body: undefined } : answer;
  const reply = json(sent, etag ? { etag, ...set.headers } : set.headers, set.status ?? status);
  if (isMinimal) reply.headers["preference-applied"] = "return=minimal";
  reply.cookies = set.cookies;
  return reply;
}

/**
 * Binds a call to what carries it out. Everything that its definition declares is checked first. A call that takes an
 * Idempotency-Key also needs `replay`, which gives the first answer again from its receipt.
 */
export function handle<Name extends Call>(
  call: Name,
  run: (context: Context<NoInfer<Name>>) => Answer<NoInfer<Name>>,
  ...[replay]: ReplayOf<Name>
): Handler {
  const endpoint: Endpoint = endpoints[call];
  const { method, path } = splitCall(call);
  const tag = isRead(method) ? endpoint.guard?.tag : undefined;

  async function perform(exchange: Exchange, context: FullContext) {
    await checkRequest(method, endpoint, exchange, context);
    return await run(context as unknown as Context<Name>);
  }

  async function answer(exchange: Exchange, sender: Sender) {
    const context = contextOf(exchange, sender);
    const unchanged = tag && exchange.request.headers.has("if-none-match") && (await unchangedTag(context, endpoint));
    if (unchanged) return notModified(unchanged);
    const result = await (replay
      ? onlyOnce(
          exchange,
          endpoint,
          context.writer,
          () => perform(exchange, context),
          (receipt) => replay(context as unknown as Target<Name>, receipt),
        )
      : perform(exchange, context));
    const reply = replyOf(endpoint, context, result);
    return tag && exchange.request.headers.has("if-match") ? conditionalAnswer(context, tag, reply) : reply;
  }

  return { method, collections: collectionsAt(path), endpoint, answer };
}
