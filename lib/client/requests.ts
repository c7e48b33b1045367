import type { z } from "zod";
import type { Call, EndpointOf, Part } from "../contract/endpoints";
import type { Item, ItemSummary } from "../contract/items";

// What each call takes, from its definition. Only types come from there, so no schema reaches a browser.

export interface CallOptions {
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  /** Names this write, so that sending it again cannot make it twice. Random when left out. */
  idempotencyKey?: string;
}

export interface SaveOptions<Minimal extends boolean = boolean> extends WriteOptions {
  /** Leaves the body out of the answer. */
  minimal?: Minimal;
}

export type SavedItem<Minimal extends boolean> = Minimal extends true ? ItemSummary : Item;

type Value = string | number | boolean | undefined;

/** A request to any call. */
export interface AnyRequest extends SaveOptions {
  params?: Record<string, Value>;
  query?: Record<string, Value>;
  headers?: Record<string, string>;
  body?: unknown;
  /** Sent as they are, in place of a JSON body. */
  bytes?: Blob | Uint8Array;
  /** Asks for the headers of a GET alone. */
  head?: true;
  /** What the write started from. */
  ifMatch?: { etag: string };
  /** For the writes that keep no idempotency record, which are never resent. */
  once?: true;
  keepalive?: boolean;
}

type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

type ParamsOf<Name> = [NamesIn<Name>] extends [never]
  ? { params?: never }
  : { params: Record<NamesIn<Name>, string | number> };

type QueryOf<Definition> = Definition extends { query: infer Schema }
  ? { query?: { [Key in keyof z.input<Schema>]: Value } }
  : { query?: never };

type GuardOf<Definition> = Definition extends { guard: { tag: string; field?: infer Field } }
  ? Field extends string
    ? unknown
    : Required<Pick<AnyRequest, "ifMatch">>
  : { ifMatch?: never };

type WriteOf<Definition> = GuardOf<Definition> &
  (Definition extends { idempotent: true } | { writesNothing: true } ? { once?: never } : { once: true }) &
  (Definition extends { body: infer Schema } ? { body: z.output<Schema> } : { body?: never });

export type RequestOf<Name extends Call> = AnyRequest &
  ParamsOf<Name> &
  QueryOf<EndpointOf<Name>> &
  (Name extends `GET ${string}` ? { body?: never } : WriteOf<EndpointOf<Name>>);

export type AnswerOf<Name extends Call> = Part<Name, "answer">;
