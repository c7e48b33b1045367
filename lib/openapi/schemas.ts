import { z } from "zod";
import * as accounts from "@/lib/contract/accounts";
import * as batch from "@/lib/contract/batch";
import * as feed from "@/lib/contract/feed";
import { pageOf } from "@/lib/contract/fields";
import * as handovers from "@/lib/contract/handovers";
import * as imports from "@/lib/contract/imports";
import * as items from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import * as details from "@/lib/contract/problem-details";
import { searchHit } from "@/lib/contract/search";
import * as sharing from "@/lib/contract/sharing";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const named = {
  Item: items.item,
  ItemSummary: items.itemSummary,
  ItemPage: pageOf(items.itemSummary),
  Deleted: items.deleted,
  CreateRequest: items.createRequest,
  SaveRequest: items.saveRequest,
  ArticleSaveRequest: items.articlePatchRequest,
  RestoreRequest: items.restoreRequest,
  MergeRequest: items.mergeRequest,
  ImportRequest: imports.importRequest,
  ImportAnswer: imports.importAnswer,
  Version: items.version,
  VersionPage: pageOf(items.versionSummary),
  BatchRequest: z.object({ operations: z.array(batch.operation).max(limits.batchOperations) }),
  BatchAnswer: batch.batchAnswer,
  Change: feed.change,
  ChangePage: feed.changesAnswer,
  SearchPage: pageOf(searchHit),
  Presence: feed.presence,
  PresenceRequest: feed.presenceRequest,
  Sharing: sharing.sharing,
  SharingRequest: sharing.sharingRequest,
  Publication: sharing.publication,
  PublicPages: pageOf(sharing.publicPage),
  PublishRequest: sharing.publishRequest,
  Session: accounts.session,
  SignInRequest: accounts.signInRequest,
  PasswordRequest: accounts.passwordRequest,
  FirstAccountRequest: accounts.firstAccountRequest,
  Person: accounts.person,
  PersonPage: pageOf(accounts.person),
  PersonRequest: accounts.personRequest,
  Holdings: handovers.holdings,
  Handover: handovers.handover,
  HandoverPage: pageOf(handovers.handover),
  HandoverRequest: handovers.handoverRequest,
  Link: accounts.link,
  LinkPage: pageOf(accounts.link),
  NewLink: accounts.newLink,
  LinkRequest: accounts.linkRequest,
  InspectLinkRequest: accounts.inspectLinkRequest,
  RedeemLinkRequest: accounts.redeemLinkRequest,
  TokenPage: pageOf(accounts.token),
  NewToken: accounts.newToken,
  TokenRequest: accounts.tokenRequest,
  Health: z.object({ status: z.literal("ok") }),
  OpenApi: z.looseObject({ openapi: z.string() }),
  Problem: details.problem,
  StaleProblem: details.staleProblem,
  BatchProblem: details.batchProblem,
  SharingProblem: details.problem.extend({ current: sharing.sharing }),
  PublicationProblem: details.problem.extend({ current: sharing.publication }),
};
export type SchemaName = keyof typeof named;

export const refTo = (name: string) => ({ $ref: `#/components/schemas/${name}` });

/** Requests may hold unknown fields and answers may gain some. zod's bounds and patterns for plain types are noise. */
function loosen({ jsonSchema }: { jsonSchema: JsonSchema }) {
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) {
    delete jsonSchema.maximum;
    jsonSchema.format = "int64";
  }
}

export function componentSchemas(): Record<string, JsonSchema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(named)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { uri: (id) => refTo(id).$ref, override: loosen });
  return Object.fromEntries(Object.entries(schemas).map(([name, { $schema, $id, ...schema }]) => [name, schema]));
}

/** A query is text on the wire, but a number is described as the number that it stands for. */
export function queryParameters(query: z.ZodObject) {
  const sent = z.toJSONSchema(query, { io: "input" });
  const read = z.toJSONSchema(query, { io: "output", unrepresentable: "any" }).properties ?? {};
  return Object.entries(sent.properties ?? {}).map(([name, asSent]) => {
    const asRead = read[name] as JsonSchema;
    const { description, ...schema } = (
      asRead.type === "number" ? { ...asRead, type: "integer" } : asSent
    ) as JsonSchema;
    return { name, in: "query", required: sent.required?.includes(name) ?? false, description, schema };
  });
}
