import { z } from "zod";
import { batchAnswer, batchRequest } from "../batch";
import { changesAnswer, changesQuery } from "../feed";
import { flag, pageOf } from "../fields";
import { locateAnswer, locateRequest } from "../locations";
import { batchProblem, problem } from "../problem-details";
import { named } from "../schema-names";
import { searchHit, searchQuery } from "../search";
import type { Endpoints } from "./endpoint";

export const workspaceEndpoints = {
  "POST /batch": {
    id: "runBatch",
    summary: "Write many items, all or nothing",
    description: "A 409 names every stale operation. A 403 or 404 names its operation in `errors`.",
    permission: "writer",
    idempotent: true,
    body: batchRequest,
    textIn: "operations",
    answer: batchAnswer,
    problems: { conflict: batchProblem, "path-taken": problem, "not-found": problem },
  },
  "GET /changes": {
    id: "listChanges",
    summary: "Follow changes, in commit order",
    description: "With `Accept: text/event-stream` it stays open. Each event's data is a Change, and its id a cursor.",
    permission: "member",
    query: changesQuery,
    headers: ["Last-Event-ID"],
    answer: changesAnswer,
    media: "text/event-stream",
  },
  "GET /search": {
    id: "search",
    summary: "Search titles, paths and bodies, best first",
    permission: "member",
    query: searchQuery,
    answer: named("SearchPage", pageOf(searchHit)),
  },
  "GET /export": {
    id: "exportAll",
    summary: "Download all that you may read",
    permission: "member",
    media: "application/zip",
    sends: ["Content-Disposition"],
  },
  "POST /locate": {
    id: "locatePaths",
    summary: "Find what is at many paths, or was moved from them",
    description: "It writes nothing. An import asks this first, so that it makes no duplicates.",
    permission: "member",
    writesNothing: true,
    body: locateRequest,
    answer: locateAnswer,
  },
  "POST /mcp": {
    id: "callMcp",
    summary: "Serve an agent, over the Model Context Protocol",
    description: "Streamable HTTP, without sessions. `tools/list` gives the tools that the caller may use.",
    permission: "member",
    // Strict, since a misspelt name would leave the agent free to write.
    query: z.strictObject({ suggest_only: flag.describe("Holds the agent to reading, commenting and suggesting") }),
    speaksJsonRpc: true,
    media: "text/event-stream",
    problems: { "request-timeout": problem, "too-large": problem },
  },
  "GET /health": {
    id: "getHealth",
    summary: "Check that the database answers",
    permission: "probe",
    answer: named("Health", z.object({ status: z.literal("ok") })),
  },
  "GET /metrics": {
    id: "getMetrics",
    summary: "Read Prometheus metrics, as an admin",
    permission: "admin",
    media: "text/plain",
  },
  "GET /openapi.json": {
    id: "getOpenApi",
    summary: "Read this description",
    permission: "anyone",
    answer: named("OpenApi", z.looseObject({ openapi: z.string() })),
  },
} as const satisfies Endpoints;
