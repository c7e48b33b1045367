import { z } from "zod";
import { body, integer, label, requestOf, title } from "./fields";
import { item, mergeRequest } from "./items";
import { named } from "./schema-names";

export const longestFileName = 600;

const importedFile = z.object({
  name: label(longestFileName).describe("Its path, as far as you know it, with / between the parts"),
  modified: integer.optional().describe("When it was last saved, in milliseconds since 1970"),
});
export type ImportedFile = z.infer<typeof importedFile>;

export const importRequest = named(
  "ImportRequest",
  mergeRequest.omit({ path: true, folder: true, updated_at: true }).extend({
    file: importedFile.optional().describe("Tells a later round of one file from a second copy of the export"),
    resolved: requestOf({ version: integer, title, body })
      .optional()
      .describe("After overlaps: the text to save, and the `current_version` that it was settled against"),
  }),
);
export type ImportRequest = z.infer<typeof importRequest>;

export const importAnswer = named(
  "ImportAnswer",
  item.omit({ body: true }).extend({
    outcome: z.enum(["updated", "unchanged"]),
    note: z.string().optional().describe("What a person should know of how the file was read"),
  }),
);
export type ImportAnswer = z.infer<typeof importAnswer>;
