import { pageOf } from "../fields";
import { limits } from "../limits";
import { pin, pinnedItem } from "../pins";
import { problem } from "../problem-details";
import { named } from "../schema-names";
import type { Endpoints } from "./endpoint";

const pinning = { permission: { item: "pin" }, idempotent: true, answer: pin } as const;

export const pinEndpoints = {
  "GET /pins": {
    id: "listPins",
    summary: "List your pinned items, oldest pin first",
    description: "It leaves out what is in the trash, and what you may no longer read.",
    permission: "member",
    answer: named("PinPage", pageOf(pinnedItem)),
  },
  "PUT /{collection}/{id}/pin": {
    id: "pin{Noun}",
    summary: "Pin it to your Home",
    description: `Nobody else sees your pins. Past ${limits.pins} of them: 409.`,
    ...pinning,
    problems: { conflict: problem },
  },
  "DELETE /{collection}/{id}/pin": { id: "unpin{Noun}", summary: "Take your pin off it", ...pinning },
} as const satisfies Endpoints;
