import { importIntoItem, mergeIntoItem, tryMerge } from "@/lib/content/merging/items";
import { replayImport, replayItem } from "@/lib/content/writing/replay";
import { handle } from "../handle";

export const mergeItem = handle(
  "POST /{collection}/{id}/merge",
  ({ services, database, caller, writer, ref, query, body }) =>
    query.dry_run ? tryMerge(database, services, caller, ref, body) : mergeIntoItem(writer, services, ref, body),
  ({ database, caller }, receipt) => replayItem(database, caller, receipt),
);

export const importFile = handle(
  "POST /{collection}/{id}/import",
  ({ services, writer, ref, body }) => importIntoItem(writer, services, ref, body),
  ({ database, caller }, receipt) => replayImport(database, caller, receipt),
);
