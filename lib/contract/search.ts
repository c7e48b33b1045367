import { z } from "zod";
import { collection, pageQuery, text } from "./fields";
import { limits } from "./limits";

export const searchQuery = pageQuery.extend({
  q: text
    .max(limits.queryCharacters, `must be at most ${limits.queryCharacters} characters`)
    .describe("Words to find. Nothing in them is query syntax"),
});

const marks = z.array(z.tuple([z.int(), z.int()])).describe("Start and end of each match, in UTF-16 code units");

export const searchHit = z.object({
  collection,
  id: z.int(),
  title: z.string(),
  path: z.string(),
  snippet: z.string().describe("Plain text, never HTML"),
  title_marks: marks,
  snippet_marks: marks,
});
export type SearchHit = z.infer<typeof searchHit>;
