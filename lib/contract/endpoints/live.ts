import { z } from "zod";
import { item } from "../items";
import { editorId, liveRequest, liveSetting, storedEdits } from "../live";
import { problem } from "../problem-details";
import type { Endpoints } from "./endpoint";

export const liveEndpoints = {
  "GET /{collection}/{id}/live": {
    id: "get{Noun}Live",
    summary: "See whether people write in it together",
    description: "Editors open a WebSocket at this address.",
    permission: { item: "read" },
    guard: { tag: "l" },
    answer: liveSetting,
  },
  "PUT /{collection}/{id}/live": {
    id: "set{Noun}Live",
    summary: "Start or stop writing together",
    description: "`If-Match` takes this setting's own tag. Stopping first saves what was typed.",
    permission: { item: "edit" },
    guard: { tag: "l", outsideTrash: true },
    idempotent: true,
    body: liveRequest,
    answer: liveSetting,
  },
  "POST /{collection}/{id}/live/checkpoint": {
    id: "checkpoint{Noun}",
    summary: "Read it with all that has been typed",
    description: "Live typing that has no version yet gets one now. It is safe to repeat, and on any item.",
    permission: { item: "read" },
    answer: item,
  },
  "DELETE /{collection}/{id}/live/editors/{editor}": {
    id: "disconnect{Noun}Editor",
    summary: "End one of your own live editors, and learn how far it got",
    permission: { item: "read" },
    params: z.object({ editor: editorId }),
    answer: storedEdits,
    problems: { "invalid-request": problem },
  },
} as const satisfies Endpoints;
