/** Keys closer together than this are undone together, as in the body. */
const pauseMilliseconds = 500;

/** Where the text that differs from `before` ends. */
function endOfChange(before: string, text: string): number {
  let same = 0;
  while (same < text.length && text.at(-1 - same) === before.at(-1 - same)) same++;
  return text.length - same;
}

/** The undo history of a short text. It starts afresh when the text is changed by anything but its own typing. */
export class FieldHistory {
  private texts = { undo: [] as string[], redo: [] as string[] };
  private present?: string;
  private typedAt = Number.NEGATIVE_INFINITY;

  record(before: string, typed: string, at: number) {
    this.follow(before);
    if (at - this.typedAt > pauseMilliseconds) this.texts.undo.push(before);
    this.texts.redo = [];
    this.present = typed;
    this.typedAt = at;
  }

  step(direction: "undo" | "redo", present: string): { text: string; caret: number } | undefined {
    this.follow(present);
    const text = this.texts[direction].pop();
    if (text === undefined) return undefined;
    this.texts[direction === "undo" ? "redo" : "undo"].push(present);
    this.present = text;
    this.typedAt = Number.NEGATIVE_INFINITY;
    return { text, caret: endOfChange(present, text) };
  }

  private follow(text: string) {
    if (text === this.present) return;
    this.texts = { undo: [], redo: [] };
    this.typedAt = Number.NEGATIVE_INFINITY;
  }
}
