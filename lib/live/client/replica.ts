import { ChangeSet } from "@codemirror/state";
import { limits } from "@/lib/contract/limits";
import type { ChangesJson, ClientMessage, Cursor } from "@/lib/contract/live";
import type { Text } from "@/lib/merge";
import {
  apply,
  changeFromJson,
  changeToJson,
  compose,
  fields,
  isEmpty,
  type LiveText,
  liveTextOf,
  plainTextOf,
  type TextChange,
} from "../text/text";
import { mapCursor, transform } from "../text/transform";

/** What a draft keeps beside its text, to work out later how much of that text the server got. */
export interface Unconfirmed {
  editor: string;
  /** The text as far as the server had confirmed it. */
  base: Text;
  sent?: { count: number; changes: ChangesJson };
  /** How many edits the draft's text holds. */
  count: number;
}

/** The text that a draft's unstored edits start from, once the server has said how many it stored. None if it has all. */
export function baseAfter({ base, sent, count }: Unconfirmed, stored: number): Text | undefined {
  if (stored >= count) return undefined;
  return sent && stored >= sent.count ? plainTextOf(apply(liveTextOf(base), changeFromJson(sent.changes))) : base;
}

/** Joins neighbouring changes, as after a replace-all, until there are few enough for one step. */
function withFewRanges(changes: ChangeSet, after: LiveText["body"]): ChangeSet {
  const ranges: [from: number, to: number, start: number, end: number][] = [];
  changes.iterChangedRanges((...range) => ranges.push(range), true);
  if (ranges.length <= limits.stepRanges) return changes;
  const size = Math.ceil(ranges.length / limits.stepRanges);
  const joined = ranges.flatMap(([from, , start], index) => {
    const last = index % size === 0 && ranges[Math.min(index + size, ranges.length) - 1];
    return last ? { from, to: last[1], insert: after.slice(start, last[3]) } : [];
  });
  return ChangeSet.of(joined, changes.length);
}

/** One editor's copy of a live text: what the server confirmed, then the one change on its way, then those that wait. */
export class Replica {
  text: LiveText;
  private sent?: { count: number; change: TextChange };
  private waiting?: TextChange;
  /** Where this editor's last change ended, in `text`. */
  private typedTo: Cursor | null = null;
  /** The numbers of the last edit that came from a merge, and of the last that was confirmed. */
  private mergedAt = 0;
  private confirmedCount = 0;

  constructor(
    public confirmed: LiveText,
    public step: number,
    /** Of this editor's edits so far. */
    public count: number,
  ) {
    this.text = confirmed;
  }

  get isConfirmed() {
    return !this.sent && !this.waiting;
  }

  get isSending() {
    return this.sent !== undefined;
  }

  /** Whether work that was done apart is still unconfirmed. */
  get isMerging() {
    return !this.isConfirmed && this.mergedAt > this.confirmedCount;
  }

  type(change: TextChange, isMerge: boolean) {
    const { typedTo } = this;
    const continues = typedTo && change[typedTo.field]?.touchesRange(typedTo.head) ? true : undefined;
    for (const field of fields) {
      change[field]?.iterChangedRanges((_from, _to, _start, end) => {
        this.typedTo = { field, anchor: end, head: end };
      });
    }
    this.text = apply(this.text, change);
    this.waiting = compose(this.waiting ?? {}, { ...change, continues });
    this.count++;
    if (isMerge) this.mergedAt = this.count;
  }

  /** All that waits, as one message, unless the last one is still unanswered. */
  takeEdit(): ClientMessage | undefined {
    if (this.sent || !this.waiting) return undefined;
    const { body } = this.waiting;
    const change = { ...this.waiting, body: body && withFewRanges(body, this.text.body) };
    this.waiting = undefined;
    if (isEmpty(change)) return undefined;
    this.sent = { count: this.count, change };
    const merge = this.isMerging || undefined;
    return { type: "edit", base: this.step, count: this.count, changes: changeToJson(change), merge };
  }

  /** The change on its way never arrived, so it waits with the rest. */
  unsend() {
    if (this.sent) this.waiting = compose(this.sent.change, this.waiting ?? {});
    this.sent = undefined;
  }

  /** The next step is the change that was on its way. */
  confirm(change: TextChange) {
    this.advance(change);
    this.confirmedCount = this.sent?.count ?? this.confirmedCount;
    this.sent = undefined;
  }

  /** The next step is someone else's. Returns it as it applies to `text`. */
  receive(change: TextChange): TextChange {
    this.advance(change);
    let earlier = change;
    if (this.sent) ({ earlier, later: this.sent.change } = transform(earlier, this.sent.change));
    if (this.waiting) ({ earlier, later: this.waiting } = transform(earlier, this.waiting));
    this.text = apply(this.text, earlier);
    this.typedTo = mapCursor(this.typedTo, earlier, false);
    return earlier;
  }

  /** The changes from `confirmed` to `text`. */
  get ahead(): TextChange {
    return compose(this.sent?.change ?? {}, this.waiting ?? {});
  }

  unconfirmed(editor: string): Unconfirmed | undefined {
    if (this.isConfirmed) return undefined;
    const sent = this.sent && { count: this.sent.count, changes: changeToJson(this.sent.change) };
    return { editor, base: plainTextOf(this.confirmed), sent, count: this.count };
  }

  private advance(change: TextChange) {
    this.confirmed = apply(this.confirmed, change);
    this.step++;
  }
}
