import { treePage, treeQuery } from "../tree";
import type { Endpoints } from "./endpoint";

export const treeEndpoints = {
  "GET /tree": {
    id: "listTree",
    summary: "List a folder: its folders, then its items and files, by name",
    permission: "member",
    query: treeQuery,
    answer: treePage,
  },
} as const satisfies Endpoints;
