import { z } from "zod";
import { numberInPath, pageOf } from "../fields";
import { importAnswer, importRequest } from "../imports";
import * as items from "../items";
import { problem } from "../problem-details";
import { named } from "../schema-names";
import type { Endpoints } from "./endpoint";

const keptWhenLeftOut = "A field that is left out keeps its value.";

const read = {
  permission: { item: "read" },
  leavesCheckToUseCase: true,
  guard: { tag: "v", outsideTrash: true },
  answer: items.item,
} as const;

const placing = { "path-taken": problem };

const savedItem = { answer: items.item, minimalAnswer: items.itemSummary };

const editing = { permission: { item: "edit" }, idempotent: true } as const;

const saveDocument = {
  ...editing,
  description: keptWhenLeftOut,
  guard: { tag: "v", outsideTrash: true },
  body: items.saveRequest,
  textIn: "body",
  ...savedItem,
  problems: placing,
} as const;

export const itemEndpoints = {
  "GET /{collection}": {
    id: "list{Noun}s",
    summary: "List, last changed first",
    permission: "member",
    query: items.listQuery,
    answer: named("ItemPage", pageOf(items.itemSummary)),
  },
  "POST /{collection}": {
    id: "create{Noun}",
    summary: "Create",
    permission: "writer",
    idempotent: true,
    body: items.createRequest,
    textIn: "body",
    status: 201,
    ...savedItem,
    sends: ["Location"],
    problems: placing,
  },
  "GET /{collection}/{id}": { id: "get{Noun}", summary: "Read", ...read },
  "HEAD /{collection}/{id}": { id: "head{Noun}", summary: "Read the tag alone", ...read },
  "PUT /documents/{id}": { id: "putDocument", summary: "Save", ...saveDocument },
  "PATCH /documents/{id}": { id: "patchDocument", summary: "Save, as PUT does", ...saveDocument },
  "PATCH /articles/{id}": {
    id: "patchArticle",
    summary: "Save",
    description: `\`version\` is the version that you read. ${keptWhenLeftOut}`,
    ...editing,
    guard: { tag: "v", field: "version" },
    body: items.articlePatchRequest,
    problems: placing,
    textIn: "body",
    ...savedItem,
  },
  "POST /{collection}/{id}/merge": {
    id: "merge{Noun}",
    summary: "Merge your text with what is current, and save",
    description:
      "`base_version` is the version that you edited. Overlaps give 409 with `conflicts`, and write nothing.",
    ...editing,
    guard: { field: "base_version" },
    query: items.mergeQuery,
    body: items.mergeRequest,
    problems: placing,
    textIn: "body",
    ...savedItem,
  },
  "POST /{collection}/{id}/import": {
    id: "import{Noun}",
    summary: "Merge an exported file back",
    description:
      "A merge that remembers the file, so that its next round starts from this text and not from `base_version`. It makes a version only if the item changes. Overlaps give 409 with `conflicts` and `base`; a file that cannot be told from another copy gives a plain 409.",
    ...editing,
    guard: { field: "base_version" },
    body: importRequest,
    textIn: "body",
    answer: importAnswer,
    problems: { conflict: problem },
  },
  "DELETE /{collection}/{id}": {
    id: "trash{Noun}",
    summary: "Move to the trash",
    description: "This is a write, and the new ETag is the one that `restore` takes.",
    ...editing,
    guard: { tag: "v" },
    answer: items.deleted,
    sends: ["ETag"],
  },
  "POST /{collection}/{id}/restore": {
    id: "restore{Noun}",
    summary: "Take out of the trash, or bring back an old text",
    description: "With `from_version`, that version's text is saved as a new one.",
    ...editing,
    guard: { tag: "v" },
    body: items.restoreRequest,
    bodyIsOptional: true,
    ...savedItem,
  },
  "DELETE /{collection}/{id}/forever": {
    id: "erase{Noun}",
    summary: "Delete forever",
    description: "For admins, and the owner of a private item. An item that is not in the trash gives 409.",
    permission: { item: "erase" },
    guard: { tag: "v" },
    idempotent: true,
    answer: items.deleted,
    problems: { conflict: problem },
  },
  "GET /{collection}/{id}/versions": {
    id: "list{Noun}Versions",
    summary: "List versions, newest first",
    permission: { item: "read" },
    query: items.versionsQuery,
    answer: named("VersionPage", pageOf(items.historyEntry)),
  },
  "GET /{collection}/{id}/versions/{version}": {
    id: "get{Noun}Version",
    summary: "Read one version",
    permission: { item: "read" },
    params: z.object({ version: numberInPath }),
    answer: items.version,
  },
  "GET /{collection}/{id}/export": {
    id: "export{Noun}",
    summary: "Download as Markdown",
    permission: { item: "read" },
    media: "text/markdown",
    sends: ["Content-Disposition"],
  },
} as const satisfies Endpoints;
