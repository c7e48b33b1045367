// Also the entry point of the thread that reads large bodies, built as dist/bodies.js.
import { endpoints } from "@/lib/contract/endpoints";
import type { Endpoint } from "@/lib/contract/endpoints/endpoint";
import { isRefusal, type Refusal } from "@/lib/contract/refusal";
import { validate } from "@/lib/contract/validate";
import { parseAnyJson, parseJson } from "./json";
import { refuseStrayText, refuseStrayTextInBatch } from "./stray-text";

const textChecks = { body: refuseStrayText, operations: refuseStrayTextInBatch };

/** What the endpoint's schema keeps of a body. One without a schema takes any JSON. */
export function readJson(bytes: Uint8Array, { body: schema, bodyIsOptional, textIn }: Endpoint): unknown {
  if (!schema) return parseAnyJson(bytes);
  const sent = bytes.length === 0 && bodyIsOptional ? {} : parseJson(bytes);
  const body = validate(schema, sent);
  if (textIn) textChecks[textIn](sent as object, body as object);
  return body;
}

export interface BodyTask {
  bytes: Uint8Array;
  endpointId: string;
}

/** An error's class and fields do not cross threads. */
export type BodyResult = { body: unknown } | { refusal: Pick<Refusal, "problem" | "message" | "extra"> };

export default function readOnThread({ bytes, endpointId }: BodyTask): BodyResult {
  try {
    return {
      body: readJson(bytes, Object.values<Endpoint>(endpoints).find(({ id }) => id === endpointId) as Endpoint),
    };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: { problem: error.problem, message: error.message, extra: error.extra } };
  }
}
