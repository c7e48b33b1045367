import type { z } from "zod";
import type { Endpoint } from "@/lib/contract/endpoints/endpoint";
import { validate } from "@/lib/contract/validate";
import type { RequestBody } from "./body";
import { parseJson } from "./json";
import { refuseStrayText, refuseStrayTextInBatch } from "./stray-text";

export function queryOf(request: Request, schema: z.ZodType) {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  // A script's first poll often sends its cursor variable while it is still empty.
  if (query.cursor === "") delete query.cursor;
  return validate(schema, query);
}

const textChecks = { body: refuseStrayText, operations: refuseStrayTextInBatch };

export async function bodyOf(upload: RequestBody, schema: z.ZodType, { bodyIsOptional, textIn }: Endpoint) {
  const bytes = await upload.bytes();
  const sent = bytes.length === 0 && bodyIsOptional ? {} : parseJson(bytes);
  const body = validate(schema, sent);
  if (textIn) textChecks[textIn](sent as object, body as object);
  return body;
}
