import { z } from "zod";
import { addItem, moveItem } from "@/lib/content/writing/items";
import { body, collection, message, text, title } from "@/lib/contract/fields";
import { changesRequest, visibility } from "@/lib/contract/items";
import { invalidField } from "@/lib/contract/refusal";
import { validate } from "@/lib/contract/validate";
import { folderOf, withoutMarkdownExtension } from "@/lib/paths";
import { fromRoot, pageAt, pagePath } from "../paths";
import { receiptOfAll } from "../receipts";
import { defineTool } from "../tool";

const destination = text.describe("A path that ends in `.md`, or a folder that ends in `/`. The root is `/`");

/** `guides` could mean a folder or a page, and neither is guessed. */
function placeOf(field: string, to: string) {
  const isFolder = to.endsWith("/");
  if (!isFolder && withoutMarkdownExtension(to) === to) {
    throw invalidField(field, "must end in .md to name a page, or in / to name a folder");
  }
  const { path, folder } = validate(
    changesRequest,
    isFolder ? { folder: fromRoot(to).slice(0, -1) } : { path: fromRoot(to) },
  );
  return { path, folder };
}

export const create = defineTool({
  name: "create",
  title: "Create a page",
  description:
    "Makes a new page, and any folder on its path. It never replaces one: a path that is taken is refused. Given only a folder, or no path, the name comes from the title and is made unique.",
  input: z.strictObject({
    title,
    body: body.optional(),
    path: destination.optional(),
    visibility: visibility.optional().describe("`team` when left out"),
    collection: collection.default("documents").describe("Only articles can be published, by a person"),
    message,
  }),
  effect: "adds",
  async run(context, { collection, path: to, ...fields }) {
    const { id, path, version, body } = await addItem(context, collection, {
      ...fields,
      ...placeOf("path", to || "/"),
    });
    return [{ path, version, receipt: receiptOfAll({ collection, id }, version, body) }];
  },
});

export const move = defineTool({
  name: "move",
  title: "Move or rename a page",
  description:
    "Gives one page another path. It keeps its text, title and history, and links to it keep working. A path that is taken is refused.",
  input: z.strictObject({ path: pagePath, to: destination, message }),
  effect: "changes",
  async run(context, { path: from, to, message }) {
    const { ref, head } = await pageAt(context, from);
    const place = placeOf("to", to);
    const isThere = place.path === head.path || place.folder === folderOf(head.path);
    const { path, version } = isThere ? head : await moveItem(context, ref, head.path, { ...place, message });
    return [{ path, version }];
  },
});
