import { z } from "zod";
import { brokenRule } from "../paths";
import { collections, parsePositiveInteger } from "./collections";
import { limits } from "./limits";

const encoder = new TextEncoder();

/** A UTF-16 unit takes one to three bytes, so most texts need no encoding to be measured. */
export const fitsBodyLimit = (text: string) =>
  text.length * 3 <= limits.bodyBytes ||
  (text.length <= limits.bodyBytes && encoder.encode(text).length <= limits.bodyBytes);

export const fitsCharacters = (text: string, most: number) =>
  text.length <= most || (text.length <= most * 2 && [...text].length <= most);

/** Imports check titles in the browser, and Firefox before 119 has no `isWellFormed`, which is the quicker. */
const isWellFormed = (text: string) => text.isWellFormed?.() ?? !/\p{Surrogate}/u.test(text);

export const text = z
  .string({ error: (issue) => (issue.input === undefined ? "is required" : "must be a string") })
  .refine((value) => !value.includes("\0"), "must not contain NUL (U+0000)")
  .refine(isWellFormed, "must not contain a lone surrogate");

export const label = (most: number) =>
  text
    .refine((value) => value.trim() !== "", "must not be blank")
    .refine((value) => fitsCharacters(value, most), `must be at most ${most} characters`)
    .meta({ minLength: 1, maxLength: most });

export const title = label(limits.titleCharacters);

export const body = text
  .refine(fitsBodyLimit, { error: "must be at most 5 MiB of UTF-8", params: { tooLarge: true } })
  .describe("Markdown, at most 5 MiB of UTF-8, stored exactly as sent");

/** Null is taken too, since a version that is sent back whole has it. */
export const message = text
  .refine(
    (value) => fitsCharacters(value, limits.messageCharacters),
    `must be at most ${limits.messageCharacters} characters`,
  )
  .meta({ maxLength: limits.messageCharacters })
  .nullish()
  .describe("Why you made this change, for the history to show");

const pathOr = (root?: "") =>
  z.string({ error: "must be a string" }).superRefine((value, context) => {
    const rule = value === root ? undefined : brokenRule(value);
    if (rule) context.addIssue({ code: "custom", message: rule });
  });

export const path = pathOr();

/** A path, or "" for the root. */
export const folder = pathOr("");

export const integer = z.int({
  error: (issue) =>
    issue.input === undefined
      ? "is required"
      : "must be an integer below 2^53, written without quotes, a decimal point or an exponent",
});

export const collection = z.enum(collections);
export const timestamp = z.iso.datetime();

/** Who wrote a comment or a suggestion, and when. */
export const authorship = z.object({
  created_at: timestamp,
  created_by: z.string().nullable().describe("The name that the person had then; null without accounts"),
  user_id: z.string().nullable(),
  token_name: z.string().nullable().describe("Set if a program wrote it: the name that its token had"),
});
export type Authorship = z.infer<typeof authorship>;

export const requestOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object(shape, { error: "must be a JSON object" });

/** A number in a path. Any other text becomes 0, which names nothing, so that it gets the same 404 as an unused number. */
export const numberInPath = z
  .string()
  .transform((text) => parsePositiveInteger(text) ?? 0)
  .pipe(z.number());

/** The same for the id of a person, invitation or token. */
export const idInPath = z
  .string()
  .regex(/^[\w-]+$/)
  .catch("");

export const flag = z
  .enum(["true", "false"], { error: "must be true or false" })
  .default("false")
  .transform((value) => value === "true");

export function pageSize(most: number, usual: number) {
  const rule = `must be a whole number from 1 to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, rule)
    .transform(Number)
    .pipe(z.number(rule).min(1, rule).max(most, rule))
    .default(usual)
    .describe(`1 to ${most}; ${usual} when left out`);
}

export const pageQuery = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,16}$/, { error: "must be the `next` of an earlier answer", abort: true })
    .transform(Number)
    .optional()
    .describe("The `next` of an earlier answer"),
  limit: pageSize(limits.pageSize, limits.defaultPageSize),
});
export type PageQuery = z.output<typeof pageQuery>;

export const pageOf = <Entry extends z.ZodType>(entry: Entry) =>
  z.object({ items: z.array(entry), next: z.string().nullable() });
