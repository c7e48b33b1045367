import type { ColumnDefinitionBuilder } from "kysely";
import type { Tx } from "../dialect";

export const required = (column: ColumnDefinitionBuilder) => column.notNull();
export const unique = (column: ColumnDefinitionBuilder) => column.notNull().unique();
export const primary = (column: ColumnDefinitionBuilder) => column.notNull().primaryKey();
export const startingAt = (value: string | number | boolean) => (column: ColumnDefinitionBuilder) =>
  column.notNull().defaultTo(value);

/** A table whose rows each belong to an item of either collection. */
export const tableOfItems = ({ sql, dialect }: Tx, name: string) =>
  sql.schema
    .createTable(name)
    .addColumn("collection", "text", required)
    .addColumn("item_id", dialect.types.integer, required);
