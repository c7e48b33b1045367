import * as folders from "@/lib/content/paths/folders";
import * as move from "@/lib/content/paths/move-folder";
import { getTree } from "@/lib/content/paths/tree";
import type { MovedFolder } from "@/lib/contract/tree";
import { handle } from "../handle";
import { fileGuardOf } from "../request/preconditions";

export const listTree = handle("GET /tree", ({ database, caller, query }) => getTree(database, caller, query));

export const getFolder = handle("GET /folders/{path}", ({ database, caller, params }) =>
  folders.getFolder(database, caller, params.path),
);

export const moveFolder = handle(
  "PATCH /folders/{path}",
  ({ request, writer, params, body }) => move.moveFolder(writer, params.path, fileGuardOf(request).ifMatch, body.path),
  async (_, { answer }) => answer as MovedFolder,
);
