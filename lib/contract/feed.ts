import { z } from "zod";
import { collection, flag, pageQuery, requestOf } from "./fields";
import { named } from "./schema-names";

export const change = named("Change", z.object({ collection, id: z.int(), version: z.int(), deleted: z.boolean() }));
export type Change = z.infer<typeof change>;

export const changesAnswer = named("ChangePage", z.object({ items: z.array(change), next: z.string() }));
export type ChangesAnswer = z.infer<typeof changesAnswer>;

export const changesQuery = pageQuery.extend({
  cursor: z
    .union([z.literal("now"), pageQuery.shape.cursor.unwrap()], {
      error: "must be `now` or the `next` of an earlier answer",
    })
    .optional()
    .describe("The `next` of an earlier answer, or `now` to leave out the past"),
  presence: flag.describe("In a stream, also send a `presence` event when an item's visitors change"),
});

export const presenceRequest = named("PresenceRequest", requestOf({ unsaved: z.boolean() }));

export const visitor = z.object({
  editor: z.string().describe("The id that one open editor chose for itself"),
  user_id: z.string().nullable(),
  name: z.string().nullable(),
  unsaved: z.boolean(),
});
export type Visitor = z.infer<typeof visitor>;

export const presence = named("Presence", z.object({ items: z.array(visitor) }));
