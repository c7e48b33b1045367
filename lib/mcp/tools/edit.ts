import { z } from "zod";
import { editItem } from "@/lib/content/parts/edit-item";
import { missingSection } from "@/lib/content/parts/refusals";
import { replaceSection } from "@/lib/content/parts/splicing";
import type { ItemRef } from "@/lib/contract/collections";
import { message } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { needsBase, type TextEdit, textEdit } from "@/lib/contract/parts";
import { invalidField } from "@/lib/contract/refusal";
import { findSection } from "@/lib/markdown/outline";
import { pageAt, pagePath } from "../paths";
import { checkReceipt, holdsMore, isWhole, nothingNew, notSeen, readOn, receiptField } from "../receipts";
import { defineTool, type ToolContext } from "../tool";

/** The version in which the agent has seen every section that it replaces. */
async function seenVersion(context: ToolContext, ref: ItemRef, edits: TextEdit[], receipt?: string) {
  if (!receipt) throw invalidField("receipt", "is required with replace-section. Call `read` on the section first");
  const seen = await checkReceipt(context, ref, receipt);
  if (isWhole(seen)) return seen;
  const [first, ...later] = edits;
  // An earlier edit can take a heading away, so that an id names another section, or a section takes in the next.
  if (first?.op !== "replace-section" || later.some(needsBase)) {
    throw notSeen("the whole page", "Send each replace-section in a call of its own, as the first edit.");
  }
  const section = findSection(await context.workers.outline(seen.body), first.section);
  if (!section) throw missingSection(first.section, seen.version);
  if (section.from >= seen.from && section.to <= seen.to) return seen;
  const isCutShort = section.from >= seen.from && section.to <= seen.end;
  throw notSeen("all of that section", `${isCutShort ? readOn : "Call `read` on it"}, and use the last receipt.`);
}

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
