import type { Overlap } from "@/lib/contract/items";
import { needsBase, type TextEdit } from "@/lib/contract/parts";
import type { Range } from "@/lib/markdown/offsets";
import { findSection, outlineOf } from "@/lib/markdown/outline";
import { merge } from "@/lib/workers/merge-task";
import { findOnce } from "./occurrences";
import { appendToBody, appendToSection, replaceRange, replaceSection } from "./splicing";

export interface EditTask {
  edits: TextEdit[];
  current: string;
  /** The body that the caller read, if it is not the current one. */
  base?: string;
}

/** Why an edit does not fit a text. */
export type Misfit = { kind: "no-section"; section: string } | { kind: "not-once"; occurrences: number };

export type EditResult =
  { kind: "edited"; body: string } | { kind: "overlap"; overlaps: Overlap[] } | (Misfit & { index: number });

function applyEdit(body: string, edit: TextEdit): string | Misfit {
  let range: Range = [0, body.length];
  if (edit.section !== undefined) {
    const found = findSection(outlineOf(body), edit.section);
    if (!found) return { kind: "no-section", section: edit.section };
    range = [found.from, found.to];
  }
  if (edit.op === "replace-section") return replaceSection(body, range, edit.text);
  if (edit.op === "append")
    return edit.section ? appendToSection(body, range, edit.text) : appendToBody(body, edit.text);
  const { count, range: old } = findOnce(body.slice(...range), edit.old);
  if (!old) return { kind: "not-once", occurrences: count };
  return replaceRange(body, [range[0] + old[0], range[0] + old[1]], edit.new);
}

const untitled = (body: string) => ({ title: "", body });

/**
 * `append` and `replace` act on the current text. A run of `replace-section` acts on the text that the caller knows,
 * which is the base with their edits so far, and is merged from there.
 */
export function applyEdits({ edits, current, base = current }: EditTask): EditResult {
  const lastMerged = edits.findLastIndex(needsBase);
  let [body, known, mine] = [current, base, base];
  for (const [index, edit] of edits.entries()) {
    const edited = applyEdit(needsBase(edit) ? mine : body, edit);
    if (typeof edited !== "string") return { ...edited, index };
    if (!needsBase(edit)) {
      const mirrored = known === body || index > lastMerged ? edited : applyEdit(known, edit);
      body = edited;
      if (typeof mirrored === "string") known = mine = mirrored;
      continue;
    }
    mine = edited;
    if (edits[index + 1]?.op === "replace-section") continue;
    const { text, overlaps } = merge({ base: untitled(known), mine: untitled(mine), theirs: untitled(body) });
    if (!text) return { kind: "overlap", overlaps };
    [body, known] = [text.body, mine];
  }
  return { kind: "edited", body };
}
