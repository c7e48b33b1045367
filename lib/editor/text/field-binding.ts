import { ChangeSet, type Text as Doc, type SelectionRange } from "@codemirror/state";
import type { Peer } from "@/lib/contract/live";
import { docOf } from "@/lib/live/text/doc";
import type { Field, TextChange } from "@/lib/live/text/text";
import { transform } from "@/lib/live/text/transform";
import { changesBetween } from "@/lib/merge";
import type { EditableCopy } from "../session/editable-copy";

export interface BoundField {
  /** None while the focus is elsewhere. */
  selection(): Pick<SelectionRange, "anchor" | "head"> | undefined;
  /** Whether making these changes now would disturb an input method's composition. */
  wouldDisturb(changes: ChangeSet): boolean;
  /** `isLive` tells other people's typing from a text that replaces this one. */
  show(changes: ChangeSet, isLive: boolean): void;
}

export interface PeerCursor extends Omit<Peer, "cursor"> {
  anchor: number;
  head: number;
}

const docFrom = (text: Doc | string) => (typeof text === "string" ? docOf(text) : text);

/** Ties the title's or the body's field to a session. During a composition, the field may lag behind it. */
export class FieldBinding {
  private seen: Doc | string;
  /** The changes from the field's text to the session's. */
  private held?: { changes: ChangeSet; isLive: boolean };
  private isJoined: boolean | undefined;
  private readonly unsubscribe: () => void;

  constructor(
    private readonly session: EditableCopy,
    private readonly field: Field,
    private readonly view: BoundField,
  ) {
    this.seen = this.read();
    this.isJoined = session.getState().joined;
    this.unsubscribe = session.subscribe((change) => {
      this.hear(change);
      const wasJoined = this.isJoined;
      this.isJoined = session.getState().joined;
      if (!wasJoined) this.select();
    });
  }

  stop() {
    this.unsubscribe();
    this.held = undefined;
    this.session.together?.moveCursor(null);
  }

  /** The field's text has become `doc`. */
  typed(made: ChangeSet, doc: Doc) {
    const { field, held } = this;
    let [changes, text] = [made, doc];
    if (held) {
      const { earlier, later } = transform({ [field]: held.changes }, { [field]: made });
      held.changes = earlier[field] as ChangeSet;
      changes = later[field] as ChangeSet;
      text = changes.apply(docFrom(this.seen));
    }
    this.seen = field === "body" ? text : text.toString();
    this.session.edit(typeof this.seen === "string" ? { title: this.seen } : { doc: text }, { [field]: changes });
  }

  /** Shows what was held back, if it can be shown now. */
  release() {
    const { held } = this;
    if (!held || this.view.wouldDisturb(held.changes)) return;
    this.held = undefined;
    this.view.show(held.changes, held.isLive);
  }

  /** Tells the others where the cursor is. */
  select() {
    const selection = this.isJoined ? this.view.selection() : undefined;
    if (!selection) return;
    const { anchor, head } = selection;
    const map = (position: number) => this.held?.changes.mapPos(position) ?? position;
    this.session.together?.moveCursor({ field: this.field, anchor: map(anchor), head: map(head) });
  }

  /** The others' cursors in this field, by its own text. */
  cursors(): PeerCursor[] {
    const back = this.held?.changes.invertedDesc;
    const length = back?.length ?? this.seen.length;
    const map = (position: number) => back?.mapPos(Math.min(position, length)) ?? Math.min(position, length);
    return (this.session.together?.peers() ?? []).flatMap(({ cursor, ...peer }) =>
      cursor?.field === this.field ? { ...peer, anchor: map(cursor.anchor), head: map(cursor.head) } : [],
    );
  }

  private read() {
    return this.field === "body" ? this.session.doc : this.session.getState().title;
  }

  private hear(change?: TextChange) {
    const [before, now] = [this.seen, this.read()];
    if (now === before) return;
    this.seen = now;
    const typed = change?.[this.field];
    const [old, next] = [docFrom(before), docFrom(now)];
    const changes = typed ?? ChangeSet.of(changesBetween(old.toString(), next.toString()), old.length);
    if (changes.empty) return;
    this.held = {
      changes: this.held?.changes.compose(changes) ?? changes,
      isLive: !!typed && (this.held?.isLive ?? true),
    };
    this.release();
  }
}
