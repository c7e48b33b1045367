import { z } from "zod";
import { collection } from "./fields";
import { itemSummary } from "./items";
import { named } from "./schema-names";

export const pinnedItem = named("PinnedItem", itemSummary.extend({ collection }));
export type PinnedItem = z.infer<typeof pinnedItem>;

export const pin = named("Pin", z.object({ pinned: z.boolean() }));
