import type { z } from "zod";
import { Refusal } from "./refusal";

const mostErrorsListed = 50;

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  const errors = issues.slice(0, mostErrorsListed).map(({ path, message }) => ({ field: path.join("."), message }));
  const detail = errors
    .slice(0, 3)
    .map(({ field, message }) => `${field || "The request"}${/^[a-z]/.test(message) ? "" : ":"} ${message}.`)
    .join(" ");
  const isTooLarge = issues.some((issue) => issue.code === "custom" && issue.params?.tooLarge);
  throw new Refusal(isTooLarge ? "too-large" : "invalid-request", detail, { members: { errors } });
}
