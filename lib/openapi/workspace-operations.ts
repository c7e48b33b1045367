import { changesQuery } from "@/lib/contract/feed";
import { searchQuery } from "@/lib/contract/search";
import type { Operation } from "./operation";

export const workspaceOperations: Operation[] = [
  {
    id: "runBatch",
    call: "POST /batch",
    summary: "Write many items, all or nothing",
    description: "A 409 names every stale operation. A 403 or 404 names its operation in `errors`.",
    headers: ["Idempotency-Key"],
    body: "BatchRequest",
    answer: "BatchAnswer",
    problems: { conflict: ["BatchProblem"], "not-found": ["Problem"] },
  },
  {
    id: "listChanges",
    call: "GET /changes",
    summary: "Follow changes, in commit order",
    description: "With `Accept: text/event-stream` it stays open. Each event's data is a Change, and its id a cursor.",
    query: changesQuery,
    headers: ["Last-Event-ID"],
    answer: "ChangePage",
    media: "text/event-stream",
  },
  { id: "search", call: "GET /search", summary: "Search titles and bodies", query: searchQuery, answer: "SearchPage" },
  {
    id: "exportAll",
    call: "GET /export",
    summary: "Download all that you may read",
    media: "application/zip",
    sends: ["Content-Disposition"],
  },
  {
    id: "getHealth",
    call: "GET /health",
    summary: "Check that the database answers",
    caller: "anyone",
    answer: "Health",
  },
  { id: "getMetrics", call: "GET /metrics", summary: "Read Prometheus metrics, as an admin", media: "text/plain" },
  {
    id: "getOpenApi",
    call: "GET /openapi.json",
    summary: "Read this description",
    caller: "anyone",
    answer: "OpenApi",
  },
];
