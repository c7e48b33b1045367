import type { Caller } from "@/lib/access/caller";
import { canWrite } from "@/lib/access/policy";
import type { Tool } from "../tool";
import { edit } from "./edit";
import { history, list, search } from "./finding";
import { merge } from "./merge";
import { create, move } from "./placing";
import { read } from "./read";

const offers: { to: (caller: Caller) => boolean; tools: Tool[] }[] = [
  { to: () => true, tools: [search, list, read, history] },
  { to: canWrite, tools: [create, edit, merge, move] },
];

/** The tools that a caller is offered. The use cases still check each call. */
export const toolsFor = (caller: Caller) => offers.flatMap(({ to, tools }) => (to(caller) ? tools : []));
