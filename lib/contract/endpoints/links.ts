import { pageOf, pageQuery } from "../fields";
import { backlink, brokenLinksAnswer, brokenLinksRequest, linksAnswer, linksQuery, linksRequest } from "../links";
import { named } from "../schema-names";
import type { Endpoints } from "./endpoint";

export const linkEndpoints = {
  "GET /{collection}/{id}/links": {
    id: "list{Noun}Links",
    summary: "See where its links lead",
    permission: { item: "read" },
    query: linksQuery,
    answer: linksAnswer,
  },
  "POST /{collection}/{id}/links": {
    id: "resolve{Noun}Links",
    summary: "See where links would lead from it",
    description: "For text that is not saved yet. It changes nothing.",
    permission: { item: "read" },
    writesNothing: true,
    body: linksRequest,
    answer: linksAnswer,
  },
  "GET /{collection}/{id}/backlinks": {
    id: "list{Noun}Backlinks",
    summary: "List the items that link to it",
    permission: { item: "read" },
    query: pageQuery,
    answer: named("BacklinkPage", pageOf(backlink)),
  },
  "POST /broken-links": {
    id: "findBrokenLinks",
    summary: "Find the links that lead nowhere",
    description: "It changes nothing. An item is left out if it has none, or you may not read it.",
    permission: "member",
    writesNothing: true,
    body: brokenLinksRequest,
    answer: brokenLinksAnswer,
  },
} as const satisfies Endpoints;
