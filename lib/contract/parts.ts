import { z } from "zod";
import { body, integer, message, requestOf, text } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";

export const outline = named(
  "Outline",
  z.object({
    version: z.int(),
    sections: z.array(
      z.object({ id: z.string().describe("The heading's id in the reading view"), level: z.int(), title: z.string() }),
    ),
  }),
);
export type Outline = z.infer<typeof outline>;

export const sectionText = named(
  "Section",
  z.object({ version: z.int(), text: z.string().describe("The heading and all that is under it, as stored") }),
);
export type SectionText = z.infer<typeof sectionText>;

const notEmpty = "must not be empty";

export const sectionId = text.min(1, notEmpty).describe("A heading's id");

// Edits are strict, since one whose `section` is misspelt would land somewhere else.

const appendEdit = z.strictObject({
  op: z.literal("append"),
  text: body.min(1, notEmpty).describe("Starts on a new line. Begin it with a line break for a new paragraph"),
  section: sectionId.optional().describe("Appends to the section with this id, after its subsections"),
});

const replaceEdit = z.strictObject({
  op: z.literal("replace"),
  old: body.min(1, notEmpty).describe("Must be there exactly once. Only the kind of line end may differ"),
  new: body.describe("Takes its place"),
  section: sectionId.optional().describe("Looks only in the section with this id"),
});

const replaceSectionEdit = z.strictObject({
  op: z.literal("replace-section"),
  section: sectionId,
  text: body.describe("Takes the place of the heading and all that is under it, so start it with the heading"),
});

export const textEdit = z.discriminatedUnion("op", [appendEdit, replaceEdit, replaceSectionEdit], {
  error: "must be append, replace or replace-section",
});
export type TextEdit = z.infer<typeof textEdit>;

export const needsBase = (edit: TextEdit) => edit.op === "replace-section";

export const editsRequest = named(
  "EditsRequest",
  requestOf({
    edits: z
      .array(z.unknown(), { error: "must be a list of edits" })
      .min(1, "must hold an edit")
      .max(limits.edits, `must hold at most ${limits.edits} edits`)
      // Counted first, so that an overlong list is refused without checking each entry.
      .pipe(z.array(textEdit).min(1).max(limits.edits)),
    base_version: integer.optional().describe("The version that you read. `replace-section` needs it"),
    message,
  }),
);
export type EditsRequest = z.infer<typeof editsRequest>;
