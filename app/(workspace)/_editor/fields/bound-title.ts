import type { ChangeSet } from "@codemirror/state";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import { FieldBinding } from "@/lib/editor/text/field-binding";
import { TitleText } from "@/lib/editor/text/title-text";

/** The title's text area, tied straight to the session. React would move the caret whenever someone else types. */
export class BoundTitle {
  readonly binding: FieldBinding;
  private readonly text: TitleText;
  private readonly listening = new AbortController();
  private isComposing = false;

  constructor(
    session: EditableCopy,
    private readonly field: HTMLTextAreaElement,
  ) {
    this.text = new TitleText(session.getState().title);
    this.binding = new FieldBinding(session, "title", {
      selection: () => (document.activeElement === field ? this.selection() : undefined),
      wouldDisturb: () => this.isComposing,
      show: (changes, isLive) => this.show(changes, isLive),
    });
    this.draw();
    const on = (type: string, act: () => void, target: EventTarget = field) =>
      target.addEventListener(type, act, { signal: this.listening.signal });
    on("input", () => this.typed());
    on("focus", () => this.binding.select());
    on("selectionchange", () => this.binding.select(), document);
    on("compositionstart", () => this.setComposing(true));
    for (const type of ["compositionend", "blur"]) on(type, () => this.setComposing(false));
  }

  get value() {
    return this.text.doc.toString();
  }

  step(direction: "undo" | "redo") {
    const made = this.text.step(direction);
    if (!made) return;
    this.draw();
    made.changes.iterChangedRanges((_from, _to, _start, end) => this.field.setSelectionRange(end, end));
    this.binding.typed(made.changes, made.newDoc);
  }

  stop() {
    this.listening.abort();
    this.binding.stop();
  }

  private typed() {
    const { value, selectionEnd } = this.field;
    const { changes, newDoc } = this.text.type(value.replaceAll("\n", " "), selectionEnd);
    if (this.draw()) this.field.setSelectionRange(selectionEnd, selectionEnd);
    if (!changes.empty) this.binding.typed(changes, newDoc);
  }

  private setComposing(isComposing: boolean) {
    this.isComposing = isComposing;
    if (isComposing) return;
    // Some browsers report the last of a composition only after its end.
    if (this.field.value !== this.value) this.typed();
    this.binding.release();
  }

  private selection() {
    const { selectionStart: start, selectionEnd: end, selectionDirection } = this.field;
    return selectionDirection === "backward" ? { anchor: end, head: start } : { anchor: start, head: end };
  }

  private show(changes: ChangeSet, isLive: boolean) {
    const { selectionStart: start, selectionEnd: end, selectionDirection } = this.field;
    this.text.receive(changes, isLive);
    this.draw();
    // Safari would give it the focus.
    if (document.activeElement !== this.field) return;
    const to = changes.mapPos(end);
    this.field.setSelectionRange(Math.min(to, changes.mapPos(start, 1)), to, selectionDirection);
  }

  /** Tells whether the field had another text. */
  private draw(): boolean {
    const { field, value } = this;
    field.parentElement?.setAttribute("data-text", `${value} `);
    if (field.value === value) return false;
    field.value = value;
    return true;
  }
}
