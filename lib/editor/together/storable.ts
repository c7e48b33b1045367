import { ChangeSet, type Text as Doc } from "@codemirror/state";
import { limits } from "@/lib/contract/limits";
import { fields, type LiveText, type TextChange } from "@/lib/live/text/text";

const unstorable = /[\0\r\p{Surrogate}]/gu;

function repairsOf(changes: ChangeSet, after: Doc): ChangeSet {
  const repairs: { from: number; to: number; insert: string }[] = [];
  changes.iterChangedRanges((_from, _to, start, end) => {
    // A change may begin or end inside a pair of surrogates.
    const from = /[\ud800-\udbff]/.test(after.sliceString(start - 1, start)) ? start - 1 : start;
    const to = /[\udc00-\udfff]/.test(after.sliceString(end, end + 1)) ? end + 1 : end;
    const text = after.sliceString(from, to);
    const insert = text.replace(unstorable, "\ufffd");
    if (insert !== text || from < start || to > end) repairs.push({ from, to, insert });
  });
  return ChangeSet.of(repairs, after.length);
}

/** A further change, which puts U+FFFD in the place of what `change` brought in and the server would refuse. */
export function repairs(change: TextChange, after: LiveText): TextChange {
  return Object.fromEntries(fields.map((field) => [field, change[field] && repairsOf(change[field], after[field])]));
}

/** Keeps a live text within the limits, and measures a body only when it may have reached them. */
export class SizeCheck {
  /** Bytes that surely fit. */
  private room = 0;

  note({ body }: TextChange) {
    // A UTF-16 unit takes at most three bytes.
    body?.iterChangedRanges((_from, _to, start, end) => {
      this.room -= 3 * (end - start);
    });
  }

  /** Why `change`, which leads to `after`, cannot be stored. */
  problemWith(change: TextChange, after: LiveText): string | undefined {
    if (change.title && [...after.title.toString()].length > limits.titleCharacters) {
      return `A title holds at most ${limits.titleCharacters} characters.`;
    }
    this.note(change);
    if (this.room >= 0 || !change.body) return undefined;
    const { length } = after.body;
    const bytes = length * 3 < limits.bodyBytes ? length * 3 : new TextEncoder().encode(after.body.toString()).length;
    this.room = limits.bodyBytes - bytes;
    return this.room < 0 ? "A text holds at most 5 MiB." : undefined;
  }
}
