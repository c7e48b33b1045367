import { z } from "zod";
import { idInPath, numberInPath, pageOf, text } from "../fields";
import {
  deleteFileQuery,
  fileParams,
  fileVersion,
  fileVersionsQuery,
  moveFileRequest,
  putFileQuery,
  storedFile,
} from "../files";
import { fileProblem, problem } from "../problem-details";
import { named } from "../schema-names";
import type { Endpoints } from "./endpoint";

const download = {
  headers: ["If-Match", "If-None-Match", "Range", "If-Range"],
  media: "*/*",
  sends: ["ETag", "Content-Disposition"],
  problems: { "invalid-request": problem, "precondition-failed": problem, "range-not-satisfiable": problem },
} as const;

const staleOrUnguarded = { "precondition-failed": fileProblem, "precondition-required": problem };

const write = {
  permission: "writer",
  idempotent: true,
  params: fileParams,
  headers: ["If-Match"],
  answer: storedFile,
} as const;

const versionParams = z.object({ version: idInPath, name: text.describe("Decides the media type") });

export const fileEndpoints = {
  "GET /files/{path}": {
    id: "getFile",
    summary: "Download a file",
    permission: "member",
    params: fileParams,
    ...download,
  },
  "PUT /files/{path}": {
    id: "putFile",
    summary: "Upload a file, or replace one",
    description: "Send `If-None-Match: *` to create it, which answers 201, or `If-Match` to replace it.",
    ...write,
    headers: ["If-Match", "If-None-Match"],
    query: putFileQuery,
    bodyIsFile: true,
    problems: { ...staleOrUnguarded, "path-taken": problem },
  },
  "PATCH /files/{path}": {
    id: "moveFile",
    summary: "Move or rename a file",
    ...write,
    body: moveFileRequest,
    problems: { ...staleOrUnguarded, "path-taken": problem },
  },
  "DELETE /files/{path}": {
    id: "deleteFile",
    summary: "Delete a file",
    description: "Its versions are kept, unless an admin or the owner of a private file sends `forever`.",
    ...write,
    query: deleteFileQuery,
    problems: staleOrUnguarded,
  },
  "GET /file-versions": {
    id: "listFileVersions",
    summary: "List the versions of the files that have had a path, newest first",
    permission: "member",
    query: fileVersionsQuery,
    answer: named("FileVersionPage", pageOf(fileVersion)),
  },
  "GET /file-versions/{version}/{name}": {
    id: "getFileVersion",
    summary: "Download one version, even of a file that was moved or deleted",
    permission: "member",
    params: versionParams,
    ...download,
  },
  "GET /p/{id}/files/{version}/{name}": {
    id: "getPublicFile",
    summary: "Download a file that a public page uses",
    permission: "anyone",
    params: z.object({ id: numberInPath, ...versionParams.shape }),
    ...download,
  },
} as const satisfies Endpoints;
