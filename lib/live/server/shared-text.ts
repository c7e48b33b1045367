import type { ChangeSet, Text as Doc } from "@codemirror/state";
import { fitsCharacters } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { apply, fields, type LiveText, type TextChange } from "../text/text";

/** A live text at one step. */
export interface SharedText {
  text: LiveText;
  step: number;
  /** The body's size once it is stored. */
  bytes: number;
  /** Whether the stored body ends its lines with two bytes. */
  hasCrlf: boolean;
}

const sizeOf = (doc: Doc, hasCrlf: boolean) => Buffer.byteLength(doc.toString()) + (hasCrlf ? doc.lines - 1 : 0);

export const sharedTextOf = (text: LiveText, step: number, hasCrlf: boolean): SharedText => ({
  text,
  step,
  bytes: sizeOf(text.body, hasCrlf),
  hasCrlf,
});

export function advance({ text, step, bytes, hasCrlf }: SharedText, change: TextChange): SharedText {
  const next = { text: apply(text, change), step: step + 1, bytes, hasCrlf };
  change.body?.iterChanges((from, to, _start, _end, inserted) => {
    next.bytes += sizeOf(inserted, hasCrlf) - sizeOf(text.body.slice(from, to), hasCrlf);
  });
  return next;
}

function leavesLoneSurrogate(changes: ChangeSet, after: Doc) {
  let found = false;
  changes.iterChangedRanges((_from, _to, start, end) => {
    // Two units of margin: the outer one may be half of a pair that the slice cut.
    let around = after.sliceString(Math.max(0, start - 2), Math.min(after.length, end + 2));
    if (start >= 2) around = around.replace(/^[\udc00-\udfff]/, "");
    if (end + 2 <= after.length) around = around.replace(/[\ud800-\udbff]$/, "");
    found ||= !around.isWellFormed();
  });
  return found;
}

/** Why a version could not hold the text that `change` made. */
export function problemWith(before: SharedText, change: TextChange, after: SharedText): string | undefined {
  if (after.bytes > limits.bodyBytes && after.bytes > before.bytes) return "The body would be over 5 MiB.";
  if (change.title && !fitsCharacters(after.text.title.toString(), limits.titleCharacters)) {
    return `The title would be over ${limits.titleCharacters} characters.`;
  }
  const isBroken = fields.some((field) => change[field] && leavesLoneSurrogate(change[field], after.text[field]));
  return isBroken ? "The text would hold a lone surrogate." : undefined;
}
