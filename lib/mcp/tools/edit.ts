import { z } from "zod";
import { editItem } from "@/lib/content/parts/edit-item";
import { replaceSection } from "@/lib/content/parts/splicing";
import { message } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { needsBase, type TextEdit, textEdit } from "@/lib/contract/parts";
import { findSection } from "@/lib/markdown/outline";
import { pageAt, pagePath } from "../paths";
import { holdsMore, nothingNew, receiptField } from "../receipts";
import { seenVersion } from "../seen-text";
import { defineTool, type ToolContext } from "../tool";

/** Whether every edit only sends a section back as it stands in `body`. */
async function onlyRepeats({ workers }: ToolContext, body: string, edits: TextEdit[]) {
  if (!edits.every(needsBase)) return false;
  const outline = await workers.outline(body);
  return edits.every(({ section, text }) => {
    const found = findSection(outline, section);
    return found && replaceSection(body, [found.from, found.to], text) === body;
  });
}

export const edit = defineTool({
  name: "edit",
  title: "Edit parts of a page",
  description:
    "Changes parts of a page, and is the best way to make most changes. The edits are saved in order as one version, or none is, and what others save meanwhile is kept. `append` adds to the end of the page or of a section, and needs no read. `replace` swaps text that you quote exactly. `replace-section` rewrites a section with its heading and subsections, and needs the `receipt` from reading it.",
  input: z.strictObject({
    path: pagePath,
    edits: z.array(textEdit).min(1).max(limits.edits),
    receipt: receiptField.optional().describe("For `replace-section`: from a `read` that showed all of that section"),
    message,
  }),
  effect: "changes",
  async run(context, { path: at, edits, receipt, message }) {
    const { ref } = await pageAt(context, at);
    const seen = edits.some(needsBase) ? await seenVersion(context, ref, edits, receipt) : undefined;
    if (seen && (await onlyRepeats(context, seen.body, edits))) throw nothingNew();
    const request = { edits, base_version: seen?.version, message };
    const { path, version } = await editItem(context, context.workers, ref, request);
    const isMerged = seen && version > seen.version + 1;
    const note = isMerged
      ? holdsMore
      : "Earlier receipts are for the text without these edits. `read` gives a new one.";
    return [{ path, version, note }];
  },
});
