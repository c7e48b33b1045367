import { z } from "zod";
import { schemaNames } from "@/lib/contract/schema-names";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const uriOf = (id: string) => `#/components/schemas/${id}`;

export function refTo(schema: z.ZodType) {
  const id = schemaNames.get(schema)?.id;
  if (!id) throw new Error("An endpoint's body or answer has no name. Wrap its schema in `named`.");
  return { $ref: uriOf(id) };
}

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
  const { schemas } = z.toJSONSchema(schemaNames, { uri: uriOf, override: loosen });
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

/** Without a schema of its own, it is an item's id. */
export function pathParameters(path: string, params?: z.ZodObject) {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => {
    const { type, description } = z.toJSONSchema(params?.shape[name] ?? z.number());
    const schema: JsonSchema = type === "number" ? { type: "integer", format: "int64", minimum: 1 } : { type };
    return { name, in: "path", required: true, description, schema };
  });
}
