import { z } from "zod";
import { requestOf, text, timestamp } from "./fields";
import { named } from "./schema-names";

export const holdings = named(
  "Holdings",
  z.object({
    team: z.int().describe("Items that everyone can read"),
    shared: z.int().describe("Private items that others were given access to"),
    personal: z.int().describe("Private items that nobody else can read"),
  }),
);
export type Holdings = z.infer<typeof holdings>;

export const handoverRequest = named(
  "HandoverRequest",
  requestOf({
    to: text.describe("The id of an active editor or admin"),
    personal: z.boolean().optional().describe("Also hand over the private items that nobody else can read"),
  }),
);
export type HandoverRequest = z.infer<typeof handoverRequest>;

export const handover = named(
  "Handover",
  z.object({
    from: z.string().describe("The names of the earlier owner, the new one, and the admin who did it"),
    to: z.string(),
    by: z.string(),
    handed_at: timestamp,
    items: z.int(),
  }),
);
export type Handover = z.infer<typeof handover>;
