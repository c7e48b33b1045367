import { sharing, sharingRequest } from "../sharing";
import type { Endpoints } from "./endpoint";

export const sharingEndpoints = {
  "GET /{collection}/{id}/sharing": {
    id: "get{Noun}Sharing",
    summary: "See who may read it",
    permission: { item: "read" },
    guard: { tag: "s" },
    answer: sharing,
  },
  "PUT /{collection}/{id}/sharing": {
    id: "share{Noun}",
    summary: "Change who may read it",
    description: "`If-Match` takes the sharing's own tag. `people` replaces the whole list.",
    permission: { item: "share" },
    guard: { tag: "s" },
    idempotent: true,
    body: sharingRequest,
    answer: sharing,
  },
} as const satisfies Endpoints;
