import { z } from "zod";
import { collection, flag, pageQuery, requestOf, timestamp } from "./fields";
import { fileChange } from "./files";
import { action } from "./items";
import { reviewActions } from "./review-actions";
import { named } from "./schema-names";

const changeAction = z.enum([
  ...action.options,
  "erased",
  "sharing-changed",
  "handed-over",
  "published",
  "withdrawn",
  "live-started",
  "live-ended",
  ...reviewActions,
  "unknown",
]);
export type ChangeAction = z.infer<typeof changeAction>;

const accessChange = z.enum(["gained", "lost"]);
export type AccessChange = z.infer<typeof accessChange>;

const change = named(
  "Change",
  z.object({
    collection,
    id: z.int(),
    version: z.int(),
    deleted: z.boolean().describe("The item went to the trash or is there, was erased, or was lost to you"),
    action: changeAction.describe("`unknown` marks an old change whose kind was not recorded"),
    changed_at: timestamp.nullable(),
    changed_by: z.string().nullable().describe("The name that the person had then"),
    user_id: z.string().nullable(),
    access: accessChange.nullable().describe("Set if this change let you read the item, or stopped you"),
    comment: z.int().optional().describe("The comment that it is about, if any"),
    suggestion: z.int().optional().describe("The suggestion that it is about, if any"),
  }),
);
export type Change = z.infer<typeof change>;

export const changesAnswer = named(
  "ChangePage",
  z.object({
    items: z.array(change),
    files: z.array(fileChange).optional().describe("Left out if there are none. They do not count towards `limit`"),
    next: z.string(),
  }),
);
export type ChangesAnswer = z.infer<typeof changesAnswer>;

export const changesQuery = pageQuery.extend({
  cursor: z
    .union([z.literal("now"), pageQuery.shape.cursor.unwrap()], {
      error: "must be `now` or the `next` of an earlier answer",
    })
    .optional()
    .describe("The `next` of an earlier answer, or `now` to leave out the past"),
  presence: flag.describe("In a stream, also send a `presence` event when an item's visitors change"),
  files: flag.describe("In a stream, also send a `file` event for each change to a file"),
});

export const presenceRequest = named("PresenceRequest", requestOf({ unsaved: z.boolean() }));

const visitor = z.object({
  editor: z.string().describe("The id that one open editor chose for itself"),
  user_id: z.string().nullable(),
  name: z.string().nullable(),
  unsaved: z.boolean(),
});
export type Visitor = z.infer<typeof visitor>;

export const presence = named("Presence", z.object({ items: z.array(visitor) }));
