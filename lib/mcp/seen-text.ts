import { missingSection } from "@/lib/content/parts/refusals";
import type { ItemRef } from "@/lib/contract/collections";
import { needsBase, type TextEdit } from "@/lib/contract/parts";
import { invalidField } from "@/lib/contract/refusal";
import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import { findSection } from "@/lib/markdown/outline";
import { checkReceipt, isWhole, notSeen, readOn, type Seen } from "./receipts";
import type { ToolContext } from "./tool";

// An agent replaces only text that it has seen, whether it saves or suggests.

/** The version in which the agent has seen every section that it replaces. */
export async function seenVersion(context: ToolContext, ref: ItemRef, edits: TextEdit[], receipt?: string) {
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

/** An agent does not write back carriage returns or a byte order mark, and does not mean to remove them. */
function inFormOf(stored: string, body: string) {
  const mark = stored.startsWith("\uFEFF") && !body.startsWith("\uFEFF") ? "\uFEFF" : "";
  return withLineEndsOf(stored, mark + toLineFeeds(body));
}

/** `body` as it is to replace the whole of a page. */
export function wholeBody(seen: Seen, body: string, means: string) {
  if (isWhole(seen)) return body && inFormOf(seen.body, body);
  const advice = seen.from === 0 && seen.end === seen.body.length ? readOn : "Call `read` without `section`";
  throw notSeen("the whole page", `${advice}, or change only what you have read, with \`${means}\`.`);
}
