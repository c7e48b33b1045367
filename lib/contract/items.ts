import { z } from "zod";
import {
  authorship,
  body,
  flag,
  folder,
  integer,
  message,
  type PageQuery,
  pageQuery,
  path,
  requestOf,
  text,
  timestamp,
  title,
} from "./fields";
import { named } from "./schema-names";

/** An object's contents are dropped, since a huge one would be slow to hand from thread to thread. */
const anything = z.unknown().overwrite((value) => (typeof value === "object" && value ? {} : value));

export const visibility = z.enum(["team", "private"]);
export type Visibility = z.infer<typeof visibility>;

export const item = named(
  "Item",
  z.object({
    id: z.int(),
    title: z.string(),
    path: z.string().describe("Such as `guides/Deploy.md`. In the trash, the one that it had last"),
    body: z.string(),
    version: z.int(),
    etag: z.string().describe("The ETag header again, because proxies weaken and drop headers"),
    created_at: timestamp,
    updated_at: timestamp,
    updated_by: z.string().nullable().describe("The writer's name when they saved; null without accounts"),
  }),
);
export type Item = z.infer<typeof item>;

export const itemSummary = named("ItemSummary", item.omit({ body: true }));
export type ItemSummary = z.infer<typeof itemSummary>;

export const deleted = named("Deleted", z.object({ deleted: z.literal(true) }));

export const listQuery = pageQuery.extend({
  trashed: flag.describe("List the trash instead"),
  path: text.optional().describe("List only the item at this path"),
});
export type ListQuery = z.output<typeof listQuery>;

const pastTime = z.iso
  .datetime({ offset: true, error: "must be a time such as 2020-05-17T09:30:00Z", abort: true })
  .refine((time) => !time.startsWith("0000"), "must be in the year 1 or later");

export const createRequest = named(
  "CreateRequest",
  requestOf({
    title,
    body: body.optional(),
    message,
    visibility: visibility.optional(),
    path: path.optional().describe("Without one, the name follows the title"),
    folder: folder.optional().describe("Where a name that follows the title goes. The root when left out"),
    created_at: pastTime.optional().describe("For imports. No later than `updated_at`"),
    updated_at: pastTime.optional().describe("For imports. No later than now"),
    etag: anything.optional().describe("An item that is sent back whole is a copy, and takes a free name"),
  }),
);
export type CreateRequest = z.infer<typeof createRequest>;

export const changesRequest = requestOf({
  title: title.optional(),
  body: body.optional(),
  path: path.optional().describe("Another path moves the item"),
  folder: folder.optional().describe("Moves the item to this folder, which is empty for the root"),
  updated_at: anything.optional().describe("Never stored. An earlier one shows that a former `path` is no move"),
});
export type Changes = z.infer<typeof changesRequest>;

export const saveRequest = named(
  "SaveRequest",
  changesRequest.extend({
    message,
    undoes: integer.optional().describe("The version whose change this save takes back, for the history to show"),
  }),
);
export type SaveRequest = z.infer<typeof saveRequest>;

export const articlePatchRequest = named("ArticleSaveRequest", saveRequest.extend({ version: integer }));

export const restoreRequest = named("RestoreRequest", requestOf({ from_version: integer.optional(), message }));
export type RestoreRequest = z.infer<typeof restoreRequest>;

export const mergeRequest = named("MergeRequest", changesRequest.extend({ base_version: integer, message }));
export type MergeRequest = z.infer<typeof mergeRequest>;

export const mergeQuery = z.object({ dry_run: flag.describe("Answer with the merged text, and write nothing") });

export const overlap = z.object({
  field: z.enum(["title", "body"]),
  base: z.string(),
  mine: z.string(),
  theirs: z.string(),
});
export type Overlap = z.infer<typeof overlap>;

export const action = z.enum(["created", "edited", "merged", "trashed", "restored", "recovered"]);
export type Action = z.infer<typeof action>;

const versionSummary = z.object({
  version: z.int(),
  title: z.string(),
  action: action.describe("`recovered` marks a workspace restored from a backup"),
  restored_from: z
    .union([z.int(), z.literal("trash")])
    .nullable()
    .describe("Where a restore took its text from: a version, or the trash"),
  moved: z
    .object({ from: z.string().nullable(), to: z.string().nullable() })
    .nullable()
    .describe("Set if this version moved or renamed the item. A path that was private from you is null"),
  undid: z.int().nullable().describe("The version whose change this one took back"),
  message: z.string().nullable().describe("What its writer said of this version"),
  token_name: z.string().nullable().describe("Set if a program wrote it: the name that its token had"),
  sitting: z.int().nullable().describe("Set if it was typed live: the first version of that sitting"),
  typists: z.array(z.string()).describe("Everyone whose live typing this version holds. Empty without accounts"),
  suggestion: z
    .object({ id: z.int(), ...authorship.pick({ created_by: true, token_name: true }).shape })
    .nullable()
    .describe("Set if it is an accepted suggestion. `updated_by` is then who accepted it"),
  updated_at: timestamp,
  updated_by: z.string().nullable(),
});
export type VersionSummary = z.infer<typeof versionSummary>;

export const historyEntry = versionSummary.extend({
  group: z
    .object({ versions: z.int(), started_at: timestamp })
    .optional()
    .describe("With `grouped`: this is the last of several versions of a sitting, and `typists` are those of them all"),
});
export type HistoryEntry = z.infer<typeof historyEntry>;

export const versionsQuery = pageQuery.extend({
  grouped: flag.describe("List each live sitting as one entry"),
  sitting: z
    .string()
    .regex(/^\d{1,15}$/, { error: "must be the `sitting` of a version", abort: true })
    .transform(Number)
    .optional()
    .describe("List only the versions of this sitting"),
});
export type VersionsQuery = PageQuery & Partial<z.output<typeof versionsQuery>>;

/** What the history says of how a version came about. */
export type Provenance = Partial<
  Pick<VersionSummary, "restored_from" | "undid" | "message" | "token_name" | "sitting" | "typists" | "suggestion">
>;

export const version = named("Version", versionSummary.extend({ body: z.string() }));
export type Version = z.infer<typeof version>;
