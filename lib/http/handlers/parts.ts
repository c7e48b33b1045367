import { editItem } from "@/lib/content/parts/edit-item";
import * as read from "@/lib/content/parts/reading";
import { presentSummary } from "@/lib/content/presenters";
import { replayItem } from "@/lib/content/writing/replay";
import { handle } from "../handle";

export const getOutline = handle("GET /{collection}/{id}/outline", ({ services, database, caller, ref }) =>
  read.getOutline(database, services.workers, caller, ref),
);

export const getSection = handle(
  "GET /{collection}/{id}/sections/{section}",
  ({ services, database, caller, ref, params }) =>
    read.getSection(database, services.workers, caller, ref, params.section),
);

export const editParts = handle(
  "POST /{collection}/{id}/edits",
  ({ services, writer, ref, ifMatch, body }) => editItem(writer, services.workers, ref, { ...body, ifMatch }),
  async ({ database, caller }, receipt) => presentSummary(await replayItem(database, caller, receipt)),
);
