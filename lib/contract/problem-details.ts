import { z } from "zod";
import { batchConflict } from "./batch";
import { comment } from "./comments";
import { storedFile } from "./files";
import { item, overlap } from "./items";
import { liveSetting } from "./live";
import { named } from "./schema-names";
import { publication, sharing } from "./sharing";
import { suggestionSummary } from "./suggestions";
import { folderSummary } from "./tree";
import { webhook } from "./webhooks";

const fieldError = z.object({ field: z.string(), message: z.string() });

export const problem = named(
  "Problem",
  z.object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    errors: z.array(fieldError).optional(),
  }),
);
export type ProblemDetails = z.infer<typeof problem>;

/** The 412 or 409 of a write to one item. */
export const staleProblem = named(
  "StaleProblem",
  problem.extend({
    current_version: z.int(),
    current: item,
    deleted: z.boolean(),
    conflicts: z.array(overlap).optional().describe("The overlaps, when a merge was refused"),
    base: item.pick({ title: true, body: true }).optional().describe("The text that a refused import was merged from"),
  }),
);
export type StaleProblem = z.infer<typeof staleProblem>;

/** The 409 of a `replace` whose `old` is not there exactly once. */
export const editProblem = named(
  "EditProblem",
  problem.extend({
    index: z.int().describe("Which edit"),
    occurrences: z.int(),
    version: z.int().describe("The version in which they were counted"),
  }),
);
export type EditProblem = z.infer<typeof editProblem>;

export const batchProblem = named("BatchProblem", problem.extend({ conflicts: z.array(batchConflict) }));
export type BatchProblem = z.infer<typeof batchProblem>;

export const folderProblem = named("FolderProblem", problem.extend({ current: folderSummary }));

export const webhookProblem = named("WebhookProblem", problem.extend({ current: webhook }));

export const commentProblem = named("CommentProblem", problem.extend({ current: comment }));

export const decidedProblem = named("DecidedProblem", problem.extend({ suggestion: suggestionSummary }));
export type DecidedProblem = z.infer<typeof decidedProblem>;

/** The 412 of a write to one of an item's settings. */
export const sharingProblem = named("SharingProblem", problem.extend({ current: sharing }));
export const publicationProblem = named("PublicationProblem", problem.extend({ current: publication }));
export const liveProblem = named("LiveProblem", problem.extend({ current: liveSetting }));

/** The 412 of a write to a file. */
export const fileProblem = named(
  "FileProblem",
  problem.extend({ current: storedFile.nullable().describe("The file at this path, if there is one") }),
);
export type FileProblem = z.infer<typeof fileProblem>;
