import { folderProblem, problem } from "../problem-details";
import { folderParams, folderSummary, movedFolder, moveFolderRequest, treePage, treeQuery } from "../tree";
import type { Endpoints } from "./endpoint";

export const treeEndpoints = {
  "GET /tree": {
    id: "listTree",
    summary: "List a folder: its folders, then its items and files, by name",
    permission: "member",
    query: treeQuery,
    answer: treePage,
  },
  "GET /folders/{path}": {
    id: "getFolder",
    summary: "Count what is in a folder, and read its tag",
    permission: "member",
    params: folderParams,
    answer: folderSummary,
  },
  "PATCH /folders/{path}": {
    id: "moveFolder",
    summary: "Move or rename a folder, all or nothing",
    description: "Each item gets a new version. A folder that is at the new path takes them in, unless a path clashes.",
    permission: "writer",
    idempotent: true,
    params: folderParams,
    headers: ["If-Match"],
    body: moveFolderRequest,
    answer: movedFolder,
    problems: { "path-taken": problem, "precondition-failed": folderProblem, "precondition-required": problem },
  },
} as const satisfies Endpoints;
