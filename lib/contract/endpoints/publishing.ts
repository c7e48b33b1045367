import { z } from "zod";
import { numberInPath, pageOf, pageQuery } from "../fields";
import { named } from "../schema-names";
import { publication, publicPage, publishRequest } from "../sharing";
import type { Endpoints } from "./endpoint";

export const publishingEndpoints = {
  "GET /publications": {
    id: "listPublicPages",
    summary: "List the public pages",
    description: "Those of the articles that you may read. An admin sees them all, and may withdraw any.",
    permission: "member",
    query: pageQuery,
    answer: named("PublicPages", pageOf(publicPage)),
  },
  "GET /articles/{id}/publication": {
    id: "getPublication",
    summary: "See which version is public",
    permission: { item: "read-publication" },
    guard: { tag: "p" },
    answer: publication,
  },
  "PUT /articles/{id}/publication": {
    id: "publishArticle",
    summary: "Publish the current version",
    description:
      "`version` must be current, so that nobody publishes text they have not seen. `If-Match` takes the publication's own tag.",
    permission: { item: "publish" },
    guard: { tag: "p", field: "version" },
    idempotent: true,
    body: publishRequest,
    answer: publication,
  },
  "DELETE /articles/{id}/publication": {
    id: "withdrawArticle",
    summary: "Withdraw",
    description: "`If-Match` takes the publication's own tag.",
    permission: { item: "withdraw" },
    guard: { tag: "p" },
    idempotent: true,
    answer: publication,
  },
  "GET /p/{id}": {
    id: "getPublicPage",
    summary: "Read the public page",
    permission: "anyone",
    params: z.object({ id: numberInPath }),
    headers: ["If-None-Match"],
    media: "text/html",
    sends: ["ETag"],
  },
} as const satisfies Endpoints;
