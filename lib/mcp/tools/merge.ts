import { z } from "zod";
import { mergeIntoItem } from "@/lib/content/merging/items";
import { body, message, title } from "@/lib/contract/fields";
import { invalidField } from "@/lib/contract/refusal";
import { pageAt, pagePath } from "../paths";
import { checkReceipt, holdsMore, nothingNew, receiptField, receiptOfAll } from "../receipts";
import { wholeBody } from "../seen-text";
import { defineTool } from "../tool";

export const merge = defineTool({
  name: "merge",
  title: "Rewrite or retitle a page",
  description:
    "Saves your version of a whole page, or a new title. What others have saved since you read it is merged in. If their changes overlap with yours, nothing is written and you are shown where. `body` needs the receipt from reading the whole page to its end, and whatever you leave out of it is deleted. For a small change, use `edit`.",
  input: z.strictObject({
    path: pagePath,
    receipt: receiptField.describe("From the `read` that your text starts from"),
    body: body.optional().describe("All of the page's new Markdown"),
    title: title.optional().describe("A page whose name follows its title is renamed with it"),
    message,
  }),
  effect: "changes",
  async run(context, { path: at, receipt, ...changes }) {
    if (changes.body === undefined && changes.title === undefined) throw invalidField("body", "or title is required");
    const { ref } = await pageAt(context, at);
    const seen = await checkReceipt(context, ref, receipt);
    const sent = changes.body === undefined ? undefined : wholeBody(seen, changes.body, "edit");
    const mine = { title: changes.title ?? seen.title, body: sent };
    if (mine.title === seen.title && (mine.body ?? seen.body) === seen.body) throw nothingNew();
    const request = { ...mine, base_version: seen.version, message: changes.message };
    const { path, version, title, body } = await mergeIntoItem(context, context, ref, request);
    if (mine.body === undefined) return [{ path, version }];
    const isAsSent = body === mine.body && title === mine.title;
    return [{ path, version, ...(isAsSent ? { receipt: receiptOfAll(ref, version, body) } : { note: holdsMore }) }];
  },
});
