import { getTree } from "@/lib/content/paths/tree";
import { handle } from "../handle";

export const listTree = handle("GET /tree", ({ database, caller, query }) => getTree(database, caller, query));
