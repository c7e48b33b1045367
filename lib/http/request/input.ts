import type { z } from "zod";
import type { Endpoint } from "@/lib/contract/endpoints/endpoint";
import { Refusal } from "@/lib/contract/refusal";
import { validate } from "@/lib/contract/validate";
import type { Exchange } from "../exchange";
import { readJson } from "./read-json";

export function queryOf(request: Request, schema: z.ZodType) {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  // A script's first poll often sends its cursor variable while it is still empty.
  if (query.cursor === "") delete query.cursor;
  return validate(schema, query);
}

/** Below this, even a body of nothing but tiny values holds nobody up. */
const inlineBytes = 256 * 1024;

export async function bodyOf({ upload, services }: Pick<Exchange, "upload" | "services">, endpoint: Endpoint) {
  const bytes = await upload.bytes();
  if (bytes.length < inlineBytes) return readJson(bytes, endpoint);
  const result = await services.workers.readBody({ bytes, endpointId: endpoint.id });
  if ("body" in result) return result.body;
  throw new Refusal(result.refusal.problem, result.refusal.message, result.refusal.extra);
}
