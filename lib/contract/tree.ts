import { z } from "zod";
import { collection, folder, pageOf, pageQuery, path, requestOf } from "./fields";
import { storedFile } from "./files";
import { visibility } from "./items";
import { named } from "./schema-names";

const place = { name: z.string(), path: z.string() };

const treeEntry = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("folder"), ...place }),
  z.object({
    kind: z.literal("item"),
    ...place,
    collection,
    id: z.int(),
    title: z.string(),
    version: z.int(),
    visibility,
  }),
  z.object({
    kind: z.literal("file"),
    ...place,
    ...storedFile.pick({ id: true, version: true, etag: true, size: true, type: true }).shape,
    visibility: visibility.describe("That of the item which it is attached to"),
  }),
]);
export type TreeEntry = z.infer<typeof treeEntry>;

export const treeQuery = z.object({
  folder: folder.default("").describe("The root when left out"),
  around: path.optional().describe("Puts the entry that is or holds this path in the middle of the first page"),
  cursor: z.string().optional().describe("The `next` or `previous` of an earlier answer"),
  limit: pageQuery.shape.limit,
});
export type TreeQuery = z.output<typeof treeQuery>;

export const treePage = named(
  "TreePage",
  pageOf(treeEntry).extend({
    previous: z.string().nullable().describe("The cursor of the entries before these"),
    index: z.object({ collection, id: z.int() }).nullable().describe("The folder's README or index"),
  }),
);
export type TreePage = z.infer<typeof treePage>;

export const folderParams = z.object({ path: z.string().describe("Such as `guides/deploying`") });

export const folderSummary = named(
  "Folder",
  z.object({
    path: z.string(),
    items: z.int().describe("Those that you may read, at any depth"),
    files: z.int(),
    etag: z.string().describe("Changes when something that you see comes, goes or moves"),
  }),
);
export type Folder = z.infer<typeof folderSummary>;

export const moveFolderRequest = named("MoveFolderRequest", requestOf({ path }));

export const movedFolder = named(
  "MovedFolder",
  folderSummary.extend({
    left_behind: z.int().describe("Items and files that stayed, because you may read them but not edit them"),
  }),
);
export type MovedFolder = z.infer<typeof movedFolder>;
