import type { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import type { Mode } from "@/lib/contract/accounts";
import { type Collection, type ItemRef, parsePositiveInteger } from "@/lib/contract/collections";
import type { Runtime } from "@/lib/server/runtime";
import type { RequestBody } from "./body";
import type { Connection } from "./connection";
import { parseJson } from "./json";
import { missingItem } from "./outcomes";
import type { Reply } from "./reply";
import { refuseStrayText } from "./stray-text";
import { validate } from "./validate";

/** One request, with all that a handler needs to answer it. */
export interface OpenExchange {
  request: Request;
  params: Record<string, string | undefined>;
  body: RequestBody;
  connection: Connection;
  runtime: Runtime;
  mode: Mode;
  caller: Caller | undefined;
}

export interface Exchange extends OpenExchange {
  caller: Caller;
}

export type Handler = (exchange: Exchange) => Promise<Reply>;
export type OpenHandler = (exchange: OpenExchange) => Promise<Reply>;

/** Only for handlers under `collectionRoute`, which has checked it. */
export const collectionOf = ({ params }: OpenExchange) => params.collection as Collection;

export function refOf(exchange: OpenExchange): ItemRef {
  const collection = collectionOf(exchange);
  const id = parsePositiveInteger(exchange.params.id);
  if (id === undefined) throw missingItem(collection);
  return { collection, id };
}

export function queryOf<Schema extends z.ZodType>({ request }: OpenExchange, schema: Schema): z.output<Schema> {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  // A script's first poll often sends its cursor variable while it is still empty.
  if (query.cursor === "") delete query.cursor;
  return validate(schema, query);
}

export async function bodyOf<Schema extends z.ZodType>(
  { body }: OpenExchange,
  schema: Schema,
  presence: "required" | "optional" = "required",
): Promise<z.output<Schema>> {
  const bytes = await body.bytes();
  return validate(schema, bytes.length === 0 && presence === "optional" ? {} : parseJson(bytes));
}

/** For a request that carries an item's text. */
export async function textRequestOf<Schema extends z.ZodObject>({ body }: OpenExchange, schema: Schema) {
  const sent = parseJson(await body.bytes());
  const request = validate(schema, sent);
  refuseStrayText(sent, request);
  return request;
}
