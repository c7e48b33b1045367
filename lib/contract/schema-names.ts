import { z } from "zod";

export const schemaNames = z.registry<{ id: string }>();

/** Gives a schema its name in the API's description. Every body and answer needs one. */
export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  schemaNames.add(schema, { id });
  return schema;
}
