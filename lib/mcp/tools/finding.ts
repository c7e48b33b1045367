import { z } from "zod";
import { getTree } from "@/lib/content/paths/tree";
import { getVersions } from "@/lib/content/reading/items";
import { text } from "@/lib/contract/fields";
import { searchQuery } from "@/lib/contract/search";
import { type TreeEntry, treeQuery } from "@/lib/contract/tree";
import { validate } from "@/lib/contract/validate";
import { searchFollower } from "@/lib/search/follower";
import { search as searchItems } from "@/lib/search/search";
import { cursor, pageOf, withoutNulls } from "../listing";
import { fromRoot, pageAt, pagePath } from "../paths";
import { clipped, defineTool } from "../tool";

export const search = defineTool({
  name: "search",
  title: "Search pages",
  description:
    "Finds pages by the words in their titles, paths and text, best first, 10 at a time. Each hit has a path for `read`, and a snippet in plain text. A page must hold all the words, so use few.",
  input: z.strictObject({ query: searchQuery.shape.q, cursor }),
  effect: "reads",
  async run({ database, caller, followers }, { query, cursor }) {
    await followers.catchUp(searchFollower);
    const asked = validate(searchQuery, { q: query, cursor: cursor || undefined, limit: "10" });
    const { items, next } = await searchItems(database, caller.userId, asked);
    return [{ hits: items.map(({ path, title, snippet }) => ({ path, title, snippet })), next }];
  },
});

const presentEntry = (entry: TreeEntry) =>
  entry.kind === "item"
    ? { kind: "page", path: entry.path, title: entry.title, private: entry.visibility === "private" || undefined }
    : { kind: entry.kind, path: entry.path };

export const list = defineTool({
  name: "list",
  title: "List a folder",
  description:
    "Lists one folder: its subfolders, then its pages and files, 100 at a time. A folder exists only while it holds something, so an unknown one is empty.",
  input: z.strictObject({ folder: text.optional().describe("Such as `guides`. The root when left out"), cursor }),
  effect: "reads",
  async run({ database, caller }, { folder = "", cursor }) {
    const asked = { folder: fromRoot(folder).replace(/\/$/, ""), cursor: cursor || undefined, limit: "100" };
    const { items, next } = await getTree(database, caller, validate(treeQuery, asked));
    return [{ entries: items.map(presentEntry), next }];
  },
});

export const history = defineTool({
  name: "history",
  title: "List a page's versions",
  description:
    "Lists a page's versions, newest first, 20 at a time: who saved each, when and why. `token_name` marks one that a program wrote. `read` takes a `version`.",
  input: z.strictObject({ path: pagePath, cursor }),
  effect: "reads",
  async run(context, { path, cursor }) {
    const { ref } = await pageAt(context, path);
    const { items, next } = await getVersions(context.database, context.caller, ref, pageOf(cursor, 20));
    const versions = items.map(({ message, typists, sitting, ...version }) => {
      const all = { ...version, message: message && clipped(message, 500), typists: typists.length ? typists : null };
      return withoutNulls(all);
    });
    return [{ versions, next }];
  },
});
