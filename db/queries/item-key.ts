import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";

/** The key of the item that a public name stands for, as a subquery. */
export const keyOf = ({ collection, id }: ItemRef) =>
  sql<number>`(select key from items where collection = ${collection} and id = ${id})`;
