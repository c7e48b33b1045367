import { type EditorView, WidgetType } from "@codemirror/view";
import { toggleTask } from "@/lib/editor/markup/line-styles";

export class Checkbox extends WidgetType {
  constructor(
    private readonly checked: boolean,
    private readonly disabled: boolean,
  ) {
    super();
  }

  override eq(other: Checkbox) {
    return other.checked === this.checked && other.disabled === this.disabled;
  }

  toDOM(view: EditorView) {
    const { checked, disabled } = this;
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked, disabled, tabIndex: -1 });
    box.setAttribute("aria-label", "Done");
    box.onclick = () => toggleTask(view.posAtDOM(holder))(view);
    const holder = Object.assign(document.createElement("span"), { className: "cm-checkbox" });
    // The cursor stays where it is, and a phone's keyboard stays down.
    holder.onmousedown = (event) => event.preventDefault();
    holder.onclick = ({ target }) => target === holder && box.click();
    holder.append(box);
    return holder;
  }

  override updateDOM(holder: HTMLElement) {
    Object.assign(holder.firstChild as HTMLInputElement, { checked: this.checked, disabled: this.disabled });
    return true;
  }
}

/** So that a picture which is scrolled back into view has its room at once. */
const knownSizes = new Map<string, { width: number; height: number }>();

export class Picture extends WidgetType {
  constructor(
    private readonly src: string,
    private readonly width: string,
  ) {
    super();
  }

  override eq(other: Picture) {
    return other.src === this.src && other.width === this.width;
  }

  /** It has no name of its own: a screen reader reads its Markdown. */
  toDOM(view: EditorView) {
    const holder = Object.assign(document.createElement("span"), { className: "cm-picture" });
    const picture = Object.assign(new Image(), { alt: "", draggable: false }, knownSizes.get(this.src));
    if (/^\d+$/.test(this.width)) picture.style.width = `${this.width}px`;
    picture.onload = () => {
      knownSizes.set(this.src, { width: picture.naturalWidth, height: picture.naturalHeight });
      view.requestMeasure();
    };
    picture.onerror = () => holder.classList.add("cm-picture-missing");
    picture.src = this.src;
    holder.append(picture);
    return holder;
  }

  override ignoreEvent() {
    return false;
  }
}
