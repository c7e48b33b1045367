import { z } from "zod";
import { itemSummary } from "../items";
import { editsRequest, outline, sectionText } from "../parts";
import { editProblem } from "../problem-details";
import type { Endpoints } from "./endpoint";

export const partEndpoints = {
  "GET /{collection}/{id}/outline": {
    id: "get{Noun}Outline",
    summary: "List the headings",
    permission: { item: "read" },
    answer: outline,
  },
  "GET /{collection}/{id}/sections/{section}": {
    id: "get{Noun}Section",
    summary: "Read one section",
    permission: { item: "read" },
    params: z.object({ section: z.string().describe("An `id` from the outline") }),
    answer: sectionText,
  },
  "POST /{collection}/{id}/edits": {
    id: "edit{Noun}",
    summary: "Change parts of the text",
    description:
      "Applies all edits, in order, as one version, or none. `append` overwrites nothing, `replace` needs `old` to be there exactly once, and `replace-section` is merged from `base_version`.",
    permission: { item: "edit" },
    idempotent: true,
    guard: { tag: "v", field: "base_version" },
    body: editsRequest,
    answer: itemSummary,
    problems: { conflict: editProblem },
  },
} as const satisfies Endpoints;
