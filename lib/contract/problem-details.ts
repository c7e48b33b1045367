import { z } from "zod";
import { batchConflict } from "./batch";
import { item, overlap } from "./items";

export const fieldError = z.object({ field: z.string(), message: z.string() });

export const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(fieldError).optional(),
});
export type ProblemDetails = z.infer<typeof problem>;

/** The 412 or 409 of a write to one item. */
export const staleProblem = problem.extend({
  current_version: z.int(),
  current: item,
  deleted: z.boolean(),
  conflicts: z.array(overlap).optional().describe("The overlaps, when a merge was refused"),
  base: item.pick({ title: true, body: true }).optional().describe("The text that a refused import was merged from"),
});
export type StaleProblem = z.infer<typeof staleProblem>;

export const batchProblem = problem.extend({ conflicts: z.array(batchConflict) });
export type BatchProblem = z.infer<typeof batchProblem>;
