import type { Database } from "@/db/database";
import type { Caller } from "@/lib/access/caller";
import type { BaseVersions } from "@/lib/content/writing/precondition";
import type { Writer } from "@/lib/content/writing/receipts";
import type { Mode } from "@/lib/contract/accounts";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { Call, EndpointOf, Part } from "@/lib/contract/endpoints";
import type { OpenPermission } from "@/lib/contract/endpoints/endpoint";
import type { RequestBody } from "./request/body";
import type { Connection } from "./request/connection";
import type { Services } from "./services";

export interface BaseContext {
  request: Request;
  upload: RequestBody;
  connection: Connection;
  services: Services;
  database: Database;
  /** Goes out with the answer. Header names are in lower case. */
  set: { status?: number; headers?: Record<string, string>; cookies?: string[] };
}

export interface OpenContext extends BaseContext {
  mode: Mode;
  caller: Caller | undefined;
}

export interface MemberContext extends OpenContext {
  caller: Caller;
  writer: Writer;
}

type ContextFor<Permission> = Permission extends "probe"
  ? BaseContext
  : Permission extends OpenPermission
    ? OpenContext
    : Permission extends { item: string }
      ? MemberContext & { ref: ItemRef }
      : MemberContext;

/** What a call's path and sender say, which is all that a replay needs. */
export type Target<Name extends Call> = ContextFor<EndpointOf<Name>["permission"]> &
  (Name extends `${string} /{collection}` ? { collection: Collection } : unknown);

type IfMatchOf<Definition> = Definition extends { guard: { field: string } }
  ? { ifMatch?: BaseVersions }
  : Definition extends { guard: { tag: string } }
    ? { ifMatch: BaseVersions }
    : unknown;

/** What a handler gets: all that its call's definition declares, checked. */
export type Context<Name extends Call> = Target<Name> &
  IfMatchOf<EndpointOf<Name>> & { params: Part<Name, "params">; query: Part<Name, "query">; body: Part<Name, "body"> };
