import type { ProblemName } from "./problems";

/** A request that will not be carried out. The message tells a person what to do instead. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly problem: ProblemName,
    detail: string,
    readonly extra: { members?: object; headers?: Record<string, string> } = {},
  ) {
    // Nobody reads a refusal's stack, which is costly to capture for each stale write.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(detail);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** By name, because Next.js bundles its own copy of the class. */
export const isRefusal = (error: unknown): error is Refusal => error instanceof Error && error.name === "Refusal";

export const invalidField = (field: string, message: string) =>
  new Refusal("invalid-request", `${field} ${message}.`, { members: { errors: [{ field, message }] } });

export const retryLater = (problem: "unavailable" | "too-many-requests", detail: string, seconds: number) =>
  new Refusal(problem, detail, { headers: { "retry-after": String(seconds) } });

export const challenge = (detail: string) =>
  new Refusal("unauthenticated", detail, { headers: { "www-authenticate": 'Bearer realm="Keepboth"' } });
