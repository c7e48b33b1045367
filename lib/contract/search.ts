import { z } from "zod";
import { collection, pageQuery, text } from "./fields";
import { limits } from "./limits";

export const searchQuery = pageQuery.extend({
  q: text
    .max(limits.queryCharacters, `must be at most ${limits.queryCharacters} characters`)
    .describe("Words to find. Quotes make a phrase, and nothing else is query syntax"),
  cursor: z
    .string()
    .regex(/^\d{1,16}(?:\.\d{1,16}){0,15}$/, { error: "must be the `next` of an earlier answer", abort: true })
    .transform((cursor) => cursor.split(".").map(Number))
    .optional()
    .describe("The `next` of an earlier answer"),
});
export type SearchQuery = z.output<typeof searchQuery>;

const marks = z.array(z.tuple([z.int(), z.int()])).describe("Start and end of each match, in UTF-16 code units");

export const searchHit = z.object({
  collection,
  id: z.int(),
  title: z.string(),
  path: z.string(),
  snippet: z.string().describe("Plain text, never HTML or Markdown"),
  passage: z
    .string()
    .nullable()
    .describe(
      "The match as a reader sees it, with enough around it to find the place. Null if there is no place to go to",
    ),
  title_marks: marks,
  path_marks: marks,
  snippet_marks: marks,
});
export type SearchHit = z.infer<typeof searchHit>;
