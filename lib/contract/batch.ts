import { z } from "zod";
import { collection, integer, message, requestOf } from "./fields";
import { changesRequest, createRequest, itemSummary } from "./items";
import { limits } from "./limits";
import { named } from "./schema-names";

const target = { collection, id: integer, version: integer, message };

const operation = z.discriminatedUnion(
  "op",
  [
    createRequest.extend({ op: z.literal("create"), collection }),
    changesRequest.extend({ op: z.literal("update"), ...target }),
    z.object({ op: z.literal("delete"), ...target }),
  ],
  { error: "must be create, update or delete" },
);
export type Operation = z.infer<typeof operation>;

export const batchRequest = named(
  "BatchRequest",
  requestOf({
    operations: z
      .array(z.unknown(), { error: "must be a list of operations" })
      .max(limits.batchOperations, `must hold at most ${limits.batchOperations} operations`)
      // Counted first, so that an overlong list is refused without checking each entry.
      .pipe(z.array(operation).max(limits.batchOperations)),
    message: message.describe("For the operations that have no `message` of their own"),
  }),
);
export type BatchRequest = z.infer<typeof batchRequest>;

export const batchResult = itemSummary.extend({ collection, deleted: z.boolean() });
export type BatchResult = z.infer<typeof batchResult>;

export const batchAnswer = named("BatchAnswer", z.object({ results: z.array(batchResult) }));

export const batchConflict = z.object({ index: z.int(), current_version: z.int(), deleted: z.boolean() });
export type BatchConflict = z.infer<typeof batchConflict>;
