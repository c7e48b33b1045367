import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { canReview, canWrite } from "@/lib/access/policy";
import { Refusal } from "@/lib/contract/refusal";
import { wayToChange } from "../instructions";
import type { Tool } from "../tool";
import { comment, resolve } from "./commenting";
import { comments } from "./comments";
import { edit } from "./edit";
import { history, list, search } from "./finding";
import { inbox } from "./inbox";
import { merge } from "./merge";
import { create, move } from "./placing";
import { read } from "./read";
import { suggest, withdraw } from "./suggesting";
import { suggestions } from "./suggestions";

// No tool accepts or rejects: a suggestion is there so that a person sees a change before it counts.
const offers: { to: (caller: Caller) => boolean; tools: Tool[] }[] = [
  { to: () => true, tools: [search, list, read, history, comments, suggestions, inbox] },
  { to: canReview, tools: [comment, resolve, suggest, withdraw] },
  { to: canWrite, tools: [create, edit, merge, move] },
];

const refusing = (tool: Tool): Tool => ({
  ...tool,
  input: z.looseObject({}),
  run: ({ caller }) => Promise.reject(new Refusal("conflict", `Nothing was written. ${wayToChange(caller)}`)),
});

/**
 * The tools that a caller is offered. The use cases still check each call. If another is `called`, as from a list that
 * a client has kept, it only says what to do instead.
 */
export const toolsFor = (caller: Caller, called?: string) =>
  offers.flatMap(({ to, tools }) => (to(caller) ? tools : tools.filter(({ name }) => name === called).map(refusing)));
