import * as files from "@/lib/files/reading";
import * as writing from "@/lib/files/writing";
import { handle } from "../handle";
import { fileGuardOf } from "../request/preconditions";
import { fileReply } from "../response/file";

export const getFile = handle("GET /files/{path}", async (context) =>
  fileReply(context, await files.getFile(context.database, context.caller, context.params.path)),
);

export const listFileVersions = handle("GET /file-versions", ({ database, caller, query }) =>
  files.getFileVersions(database, caller, query),
);

export const getFileVersion = handle("GET /file-versions/{version}/{name}", async (context) =>
  fileReply(context, await files.getFileVersion(context.database, context.caller, context.params)),
);

export const getPublicFile = handle("GET /p/{id}/files/{version}/{name}", async (context) =>
  fileReply(context, await files.getPublicFile(context.database, context.params)),
);

const statusOfPut = (request: Request) => (fileGuardOf(request).ifMatch ? 200 : 201);

export const putFile = handle(
  "PUT /files/{path}",
  ({ request, services, upload, writer, params, query, set }) => {
    set.status = statusOfPut(request);
    const put = { ...params, ...query, guard: fileGuardOf(request) };
    return writing.putFile(writer, put, upload.file()).finally(services.leftovers.clear);
  },
  ({ request, upload, database, caller, set }, receipt) => {
    set.status = statusOfPut(request);
    return writing.replayFile(database, caller, receipt, upload.file());
  },
);

export const moveFile = handle(
  "PATCH /files/{path}",
  ({ request, writer, params, body }) => writing.moveFile(writer, params.path, fileGuardOf(request), body.path),
  ({ database, caller }, receipt) => writing.replayFile(database, caller, receipt),
);

export const deleteFile = handle(
  "DELETE /files/{path}",
  ({ request, services, writer, params: { path }, query }) =>
    query.forever
      ? writing.eraseFile(writer, path, fileGuardOf(request)).finally(services.leftovers.clear)
      : writing.deleteFile(writer, path, fileGuardOf(request)),
  ({ database, caller }, receipt) => writing.replayFile(database, caller, receipt),
);
