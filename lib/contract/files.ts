import { z } from "zod";
import { isCollection, parsePositiveInteger } from "./collections";
import { collection, flag, pageQuery, path, requestOf, timestamp } from "./fields";
import { named } from "./schema-names";

const fileAction = z.enum(["created", "replaced", "moved", "deleted", "erased", "recovered"]);
export type FileAction = z.infer<typeof fileAction>;

const content = {
  version: z.string().describe("Names these bytes at /file-versions/{version}/{name}"),
  etag: z.string().describe("The SHA-256 of the bytes, in hex and in quotes"),
  size: z.int(),
  modified_at: timestamp,
};

const item = z.object({ collection, id: z.int() }).nullable().describe("Only those who may read it may read the file");

export const storedFile = named(
  "File",
  z.object({
    id: z.string().describe("Stays the same when the file is replaced or moved"),
    path: z.string(),
    type: z.string().describe("The media type that its name stands for"),
    item,
    ...content,
  }),
);
export type StoredFile = z.infer<typeof storedFile>;

const author = { changed_by: z.string().nullable(), user_id: z.string().nullable() };

export const fileVersion = named(
  "FileVersion",
  z.object({ id: z.string().describe("The file's"), item, ...content, changed_at: timestamp, ...author }),
);
export type FileVersion = z.infer<typeof fileVersion>;

export const fileChange = named(
  "FileChange",
  z.object({
    id: z.string(),
    action: fileAction,
    path: z.string().nullable().describe("Where the file was then. Null once it is erased"),
    moved_from: z.string().nullable(),
    changed_at: timestamp,
    ...author,
  }),
);
export type FileChange = z.infer<typeof fileChange>;

export const fileParams = z.object({ path: path.describe("Such as `guides/attachments/plan.png`") });
export const moveFileRequest = named("MoveFileRequest", requestOf({ path }));

const itemName = z.string().transform((name, context) => {
  const [, collection, number] = /^\/?(\w+)\/(\d+)$/.exec(name) ?? [];
  const id = parsePositiveInteger(number);
  if (isCollection(collection) && id) return { collection, id };
  context.addIssue("must name an item, such as documents/12");
  return z.NEVER;
});

export const putFileQuery = z.object({
  item: itemName.optional().describe("Attaches a new file to an item, such as `documents/12`"),
  modified_at: z.iso
    .datetime({ offset: true, error: "must be a time such as 2020-05-17T09:30:00Z" })
    .transform((time) => new Date(time).toISOString())
    .refine((time) => /^\d{4}-/.test(time), "must be in the years 0 to 9999")
    .optional()
    .describe("When the file was last changed. Now, if left out"),
});

export const deleteFileQuery = z.object({
  forever: flag.describe("Erases every version. It also finds a file that is deleted already"),
});

export const fileVersionsQuery = pageQuery.extend({ path });
