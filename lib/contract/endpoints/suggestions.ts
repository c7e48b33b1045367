import { z } from "zod";
import { numberInPath, pageOf, pageQuery } from "../fields";
import { item, itemSummary } from "../items";
import { decidedProblem, editProblem } from "../problem-details";
import { named } from "../schema-names";
import {
  acceptRequest,
  decisionRequest,
  openSuggestion,
  suggestion,
  suggestionRequest,
  suggestionSummary,
  suggestionsQuery,
} from "../suggestions";
import type { Endpoints } from "./endpoint";

const params = z.object({ suggestion: numberInPath });

const decision = {
  params,
  idempotent: true,
  bodyIsOptional: true,
  problems: { "already-decided": decidedProblem },
} as const;

export const suggestionEndpoints = {
  "GET /suggestions": {
    id: "listOpenSuggestions",
    summary: "List the open suggestions on all that you may read, newest first",
    permission: "member",
    query: pageQuery,
    answer: named("OpenSuggestionPage", pageOf(openSuggestion)),
  },
  "GET /{collection}/{id}/suggestions": {
    id: "list{Noun}Suggestions",
    summary: "List suggestions, newest first",
    permission: { item: "read" },
    query: suggestionsQuery,
    answer: named("SuggestionPage", pageOf(suggestionSummary)),
  },
  "POST /{collection}/{id}/suggestions": {
    id: "suggestOn{Noun}",
    summary: "Suggest a change, and leave the item as it is",
    permission: { item: "review" },
    idempotent: true,
    body: suggestionRequest,
    textIn: "body",
    status: 201,
    answer: suggestionSummary,
    problems: {
      conflict: named("SuggestionProblem", editProblem.partial({ index: true, occurrences: true, version: true })),
    },
  },
  "GET /{collection}/{id}/suggestions/{suggestion}": {
    id: "get{Noun}Suggestion",
    summary: "Read a suggestion, with its text",
    permission: { item: "read" },
    params,
    answer: suggestion,
  },
  "POST /{collection}/{id}/suggestions/{suggestion}/accept": {
    id: "accept{Noun}Suggestion",
    summary: "Accept a suggestion",
    description: "Merges it from its base and saves. To settle an overlap, or to take only some of it, send the text.",
    permission: { item: "edit" },
    ...decision,
    guard: { tag: "v", field: "version" },
    body: acceptRequest,
    textIn: "body",
    answer: item,
    minimalAnswer: itemSummary,
  },
  "POST /{collection}/{id}/suggestions/{suggestion}/reject": {
    id: "reject{Noun}Suggestion",
    summary: "Reject a suggestion",
    permission: { item: "edit" },
    ...decision,
    body: decisionRequest,
    answer: suggestionSummary,
  },
  "POST /{collection}/{id}/suggestions/{suggestion}/withdraw": {
    id: "withdraw{Noun}Suggestion",
    summary: "Withdraw your suggestion",
    permission: { item: "review" },
    ...decision,
    body: decisionRequest,
    answer: suggestionSummary,
  },
} as const satisfies Endpoints;
