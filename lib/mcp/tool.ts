import type { z } from "zod";
import type { Database } from "@/db/database";
import type { Caller } from "@/lib/access/caller";
import type { Followers } from "@/lib/followers/followers";
import type { Workers } from "@/lib/workers/workers";

/** What a tool is given. It is also the `Writer` and the services that the use cases take. */
export interface ToolContext {
  database: Database;
  caller: Caller;
  workers: Workers;
  followers: Followers;
  metrics: { countMerge(outcome: "saved" | "refused"): void };
}

/** Objects go out as JSON, in which a title or a path cannot pass for anything else. Text goes as it is. */
export type Block = object | string;

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** Strict, so that text under a wrong name is refused and not dropped. */
  input: Input;
  effect: "reads" | "adds" | "changes";
  run(context: ToolContext, input: z.output<Input>): Promise<Block[]>;
}

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool;

/** The first `length` UTF-16 units, or one fewer if that would split a character or a CRLF. */
export const startOf = (text: string, length: number) =>
  text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF\r]$/, "");

export const clipped = (text: string, length: number) => (text.length <= length ? text : `${startOf(text, length)}…`);
