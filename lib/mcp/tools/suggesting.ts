import { z } from "zod";
import { body, message, title } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { needsBase, textEdit } from "@/lib/contract/parts";
import { invalidField } from "@/lib/contract/refusal";
import { closeSuggestion } from "@/lib/review/suggestions/deciding";
import { suggest as addSuggestion } from "@/lib/review/suggestions/suggest";
import { pageAt, pagePath } from "../paths";
import { checkReceipt, receiptField } from "../receipts";
import { seenVersion, wholeBody } from "../seen-text";
import { defineTool } from "../tool";

const note = "The page is unchanged until a person accepts this. `suggestions` shows what becomes of it.";

export const suggest = defineTool({
  name: "suggest",
  title: "Suggest a change",
  description:
    "Proposes a change, which counts only once a person accepts it. Put all of one change in one call. Prefer `edits`: `append` adds to the end of the page or of a section, `replace` swaps text that you quote exactly, and `replace-section` needs the `receipt` from reading that section. `body` needs the receipt from reading the whole page, and proposes to delete whatever you leave out. A suggestion cannot be changed, and does not build on your earlier ones: `withdraw` one, and suggest again.",
  input: z.strictObject({
    path: pagePath,
    edits: z.array(textEdit).min(1).max(limits.edits).optional(),
    body: body.optional().describe("In place of `edits`: all of the page's new Markdown"),
    title: title.optional(),
    receipt: receiptField.optional().describe("From the `read` that your change starts from"),
    message: message.describe("Why, for the reviewer"),
  }),
  effect: "adds",
  async run(context, { path, receipt, body, ...change }) {
    const { edits, title } = change;
    if (!edits && body === undefined && title === undefined)
      throw invalidField("edits", "or body or title is required");
    if (!receipt && (body ?? title) !== undefined) {
      throw invalidField("receipt", "is required with body or title. Call `read` first");
    }
    const { ref, head } = await pageAt(context, path);
    const seen = edits?.some(needsBase)
      ? await seenVersion(context, ref, edits, receipt)
      : receipt && (await checkReceipt(context, ref, receipt));
    const { id, base_version } = await addSuggestion(context, context.workers, ref, {
      ...change,
      base_version: (seen || head).version,
      body: seen && body !== undefined ? wholeBody(seen, body, "edits") : undefined,
    });
    return [{ suggestion: id, base_version, note }];
  },
});

export const withdraw = defineTool({
  name: "withdraw",
  title: "Withdraw a suggestion",
  description: "Takes back a suggestion of yours that is still open. It stays readable.",
  input: z.strictObject({
    path: pagePath,
    suggestion: z.int().min(1).describe("Its id"),
    message: message.describe("Why"),
  }),
  effect: "changes",
  async run(context, { path, suggestion, message }) {
    const { ref } = await pageAt(context, path);
    const { state } = await closeSuggestion(context, ref, suggestion, { state: "withdrawn", message });
    return [{ suggestion, state }];
  },
});
