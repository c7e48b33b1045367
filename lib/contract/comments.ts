import { z } from "zod";
import { authorship, body, integer, label, pageOf, pageQuery, pageSize, requestOf, text, timestamp } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";

const rangeRule = "must be [from, to]";
const range = z.array(integer, { error: rangeRule }).length(2, rangeRule) as unknown as z.ZodType<[number, number]>;

const addressee = z.object({ user_id: z.string(), name: z.string() });
export type Addressee = z.infer<typeof addressee>;

const mention = addressee.extend({ range: range.describe("Where in `text`, with its @") });
export type Mention = z.infer<typeof mention>;

export const comment = named(
  "Comment",
  z.object({
    id: z.int().describe("Counts within the item"),
    text: z.string().describe("Plain text"),
    quote: z.string().nullable().describe("The passage as it was. Null for a reply, or a comment on the whole page"),
    range: range.nullable().describe("The passage in the body of `version`, in UTF-16 units. Null if it is gone"),
    version: z.int().describe("The item's current version"),
    reply_to: z.int().nullable().describe("The first comment of its thread"),
    suggestion: z.int().nullable().describe("The suggestion that its thread is about"),
    mentions: z.array(mention),
    reviewers: z.array(addressee).describe("Those whom it asks for a review"),
    ...authorship.shape,
    edited_at: timestamp.nullable(),
    resolved_at: timestamp.nullable().describe("Set on the first comment of a resolved thread"),
    resolved_by: z.string().nullable(),
    deleted: z.boolean().describe("Its text is gone. It is listed only while it has replies"),
    etag: z.string().describe("Changes with its text"),
    can: z.object({ edit: z.boolean(), delete: z.boolean(), resolve: z.boolean() }).describe("What the caller may do"),
  }),
);
export type Comment = z.infer<typeof comment>;

export const sentComment = named(
  "SentComment",
  comment.extend({
    not_notified: z.array(addressee).describe("Those it names who cannot read the item, and were told nothing"),
  }),
);
export type SentComment = z.infer<typeof sentComment>;

export const commentPage = named("CommentPage", pageOf(comment));

export const commentsQuery = pageQuery.extend({ limit: pageSize(limits.commentPageSize, limits.commentPageSize) });

const commentText = label(limits.commentCharacters).describe(
  "Plain text. `@` and a name or an email address mentions someone",
);

export const commentRequest = named(
  "CommentRequest",
  requestOf({
    text: commentText,
    version: integer.nullish().describe("The version that you read. `range` needs it"),
    range: range.nullish().describe("The passage, as `[from, to]` in UTF-16 units of that version's body"),
    quote: body
      .min(1, "must not be empty")
      .nullish()
      .describe("In place of `range`: words that are there exactly once"),
    reply_to: integer.nullish().describe("Any comment of the thread. A reply reopens it"),
    suggestion: integer.nullish().describe("Starts a thread about this suggestion"),
    reviewers: z
      .array(text, { error: "must be a list of ids" })
      .max(limits.reviewers, `must name at most ${limits.reviewers} people`)
      .optional()
      .describe("Asks these people, by id, for a review"),
  }),
);
export type CommentRequest = z.infer<typeof commentRequest>;

export const commentChanges = named("CommentChanges", requestOf({ text: commentText }));
