import { searchPanelOpen } from "@codemirror/search";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Span } from "@/lib/editor/markup/syntax";

const doubleClickMilliseconds = 300;

/** A match that is found in hidden text must show, though the focus is in the search panel. */
const selected = (view: EditorView) =>
  view.hasFocus || searchPanelOpen(view.state) ? view.state.selection.main : undefined;

/** The range whose marks show. It stays put from a press until no second click can follow, so no text moves under the pointer. */
export const revealed = ViewPlugin.fromClass(
  class {
    span: Span | undefined;
    private isHeld = false;
    private timer: ReturnType<typeof setTimeout> | undefined;
    private readonly listening = new AbortController();

    constructor(private readonly view: EditorView) {
      const options = { capture: true, signal: this.listening.signal };
      view.contentDOM.addEventListener("mousedown", () => this.hold(true), options);
      for (const name of ["keydown", "beforeinput"]) {
        view.contentDOM.addEventListener(name, () => this.timer !== undefined && this.hold(false), options);
      }
      for (const name of ["mouseup", "dragend", "contextmenu"]) addEventListener(name, () => this.letGo(), options);
    }

    private hold(isHeld: boolean) {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.isHeld = isHeld;
    }

    private letGo() {
      if (!this.isHeld) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.hold(false);
        this.view.dispatch({});
      }, doubleClickMilliseconds);
    }

    update({ view, changes }: ViewUpdate) {
      if (!this.isHeld) this.span = selected(view);
      else if (this.span && !changes.empty) {
        this.span = { from: changes.mapPos(this.span.from), to: changes.mapPos(this.span.to) };
      }
    }

    destroy() {
      this.listening.abort();
      clearTimeout(this.timer);
    }
  },
);
