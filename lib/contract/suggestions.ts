import { z } from "zod";
import { authorship, body, collection, integer, message, pageQuery, requestOf, timestamp, title } from "./fields";
import { editsRequest } from "./parts";
import { named } from "./schema-names";

export const suggestionState = z.enum(["open", "accepted", "rejected", "withdrawn"], {
  error: "must be open, accepted, rejected or withdrawn",
});
export type SuggestionState = z.infer<typeof suggestionState>;

export const suggestionSummary = named(
  "SuggestionSummary",
  z.object({
    id: z.int().describe("Counts within the item"),
    base_version: z.int(),
    title: z.string().describe("As suggested"),
    message: z.string().nullable(),
    ...authorship.shape,
    state: suggestionState,
    decided_at: timestamp.nullable(),
    decided_by: z.string().nullable(),
    decision_message: z.string().nullable(),
    accepted_version: z.int().nullable().describe("The version that accepting it made"),
    partly: z.boolean().describe("Only some of its changes were accepted"),
    can: z.object({ decide: z.boolean(), withdraw: z.boolean() }).describe("What the caller may do"),
  }),
);
export type SuggestionSummary = z.infer<typeof suggestionSummary>;

export const suggestion = named(
  "Suggestion",
  suggestionSummary.extend({ body: z.string().describe("The whole body, as suggested") }),
);
export type Suggestion = z.infer<typeof suggestion>;

export const openSuggestion = suggestionSummary.extend({
  item: z.object({ collection, id: z.int(), title: z.string(), path: z.string() }),
});
export type OpenSuggestion = z.infer<typeof openSuggestion>;

export const suggestionsQuery = pageQuery.extend({ state: suggestionState.optional() });
export type SuggestionsQuery = z.output<typeof suggestionsQuery>;

export const suggestionRequest = named(
  "SuggestionRequest",
  requestOf({
    base_version: integer.describe("The version that you edited"),
    title: title.optional(),
    body: body.optional(),
    edits: editsRequest.shape.edits.optional().describe("In place of `body`: edits to that version"),
    message,
  }),
);
export type SuggestionRequest = z.infer<typeof suggestionRequest>;

export const acceptRequest = named(
  "AcceptRequest",
  requestOf({
    version: integer.optional().describe("The item's version that you were shown. No other is written over"),
    title: title.optional().describe("With `body` or alone, is saved in place of the merge. Needs `version`"),
    body: body.optional().describe("With `title` or alone, is saved in place of the merge. Needs `version`"),
    partly: z
      .boolean({ error: "must be true or false" })
      .optional()
      .describe("That text leaves some of its changes out"),
    message: message.describe("For its author"),
  }),
);
export type AcceptRequest = z.infer<typeof acceptRequest>;

export const decisionRequest = named("DecisionRequest", requestOf({ message: message.describe("Why") }));
export type DecisionRequest = z.infer<typeof decisionRequest>;
