import { z } from "zod";
import { presence, presenceRequest } from "../feed";
import { limits } from "../limits";
import { editorId } from "../live";
import { problem } from "../problem-details";
import type { Endpoints } from "./endpoint";

const ofEditor = {
  permission: { item: "read" },
  params: z.object({ editor: editorId }),
  answer: presence,
  problems: { "invalid-request": problem },
} as const;

export const presenceEndpoints = {
  "GET /{collection}/{id}/presence": {
    id: "get{Noun}Presence",
    summary: "See who has it open",
    permission: { item: "read" },
    answer: presence,
  },
  "PUT /{collection}/{id}/presence/{editor}": {
    id: "enter{Noun}",
    summary: "Say that you have it open",
    description: `It lapses after ${limits.presenceSeconds} seconds unless you repeat it.`,
    body: presenceRequest,
    ...ofEditor,
  },
  "DELETE /{collection}/{id}/presence/{editor}": {
    id: "leave{Noun}",
    summary: "Say that you have closed it",
    ...ofEditor,
  },
} as const satisfies Endpoints;
