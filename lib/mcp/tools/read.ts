import { z } from "zod";
import { missingSection } from "@/lib/content/parts/refusals";
import { getVersion } from "@/lib/content/reading/items";
import type { ItemRef } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { sectionId } from "@/lib/contract/parts";
import { findSection, type OutlineEntry } from "@/lib/markdown/outline";
import { pageAt, pagePath } from "../paths";
import { checkReceipt, receiptField, receiptOf, type Seen } from "../receipts";
import { defineTool, startOf, type ToolContext } from "../tool";

const mostSections = 100;
const longestId = 200;

/** As many levels as fit, and at least the start of the first two. */
function listed(outline: OutlineEntry[]) {
  let shown = outline.filter(({ id }) => id.length <= longestId);
  for (let level = 6; level > 2 && shown.length > mostSections; level--) {
    const above = shown.filter((entry) => entry.level < level);
    if (above.length > 1) shown = above;
  }
  const sections = shown.slice(0, mostSections).map(({ id, level }) => `${"#".repeat(level)} ${id}`);
  return { sections, sections_not_listed: outline.length - sections.length || undefined };
}

/** A read of which nothing is shown yet. */
async function begin(context: ToolContext, ref: ItemRef, version: number, section?: string) {
  const { title, body } = await getVersion(context.database, context.caller, ref, version);
  const outline = await context.workers.outline(body);
  const range = section === undefined ? { from: 0, to: body.length } : findSection(outline, section);
  if (!range) throw missingSection(`${section}`, version);
  const inside = outline.filter(({ from }) => from >= range.from && from < range.to);
  return { version, title, body, from: range.from, to: range.from, end: range.to, ...listed(inside) };
}

/** It ends with a line, unless that would make it much shorter. */
function nextPiece({ body, to, end }: Seen) {
  if (end - to <= limits.toolReadCharacters) return body.slice(to, end);
  const piece = startOf(body.slice(to, end), limits.toolReadCharacters);
  const lineEnd = piece.lastIndexOf("\n") + 1;
  return lineEnd > piece.length / 2 ? piece.slice(0, lineEnd) : piece;
}

export const read = defineTool({
  name: "read",
  title: "Read a page",
  description: `Reads a page's Markdown, whole or one section. The answer has three parts: the page's details with its section ids, then the text exactly as stored, then a receipt for what you were shown. One call gives at most ${limits.toolReadCharacters} characters. If \`complete\` is false, call again with the receipt as \`after\`, or read just the section that you need. To replace the whole text or a section, you need the receipt.`,
  input: z.strictObject({
    path: pagePath,
    section: sectionId.optional().describe("A section's id. Gives its heading and all that is under it"),
    version: z.int().min(1).optional().describe("An earlier version, from `history`"),
    after: receiptField
      .optional()
      .describe("The receipt of a read that was not complete. Goes on from there, in the same section and version"),
  }),
  effect: "reads",
  async run(context, { path, section, version, after }) {
    const { ref, head } = await pageAt(context, path);
    const { title, body, from, to, end, ...details } = after
      ? await checkReceipt(context, ref, after)
      : await begin(context, ref, version ?? head.version, section);
    const before = { version: details.version, body, from, to, end };
    const text = nextPiece(before);
    const left = end - to - text.length;
    const receipt = receiptOf(ref, { ...before, to: to + text.length });
    const rest = { characters_left: left, next: "Call `read` with this receipt as `after`." };
    const latest_version = head.version > details.version ? head.version : undefined;
    // The receipt comes last, so that a client which cuts the answer short also drops the proof of having seen it.
    return [
      { path: head.path, title, visibility: head.visibility, latest_version, ...details },
      text,
      { receipt, complete: left === 0, ...(left > 0 && rest) },
    ];
  },
});
