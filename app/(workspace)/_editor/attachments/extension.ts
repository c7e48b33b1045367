import { Decoration, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import { places } from "@/lib/editor/attachments/places";
import type { Uploads } from "@/lib/editor/attachments/uploads";
import { droppedFiles, holdsOnlyAttachments, pastedFiles } from "./offered-files";

class Marker extends WidgetType {
  constructor(private readonly name: string) {
    super();
  }

  override eq(other: Marker) {
    return other.name === this.name;
  }

  /** The name is drawn by CSS, so that it is never read or copied as part of the text. */
  toDOM() {
    const marker = document.createElement("span");
    marker.className =
      "mx-0.5 inline-block max-w-48 truncate align-middle rounded border border-edge border-dashed px-1.5 text-[13px] text-muted before:content-[attr(data-name)]";
    marker.dataset.name = this.name;
    marker.setAttribute("aria-hidden", "true");
    return marker;
  }
}

const markers = EditorView.decorations.compute([places], (state) =>
  Decoration.set(
    state.field(places).map(({ name, at }) => Decoration.widget({ widget: new Marker(name), side: -1 }).range(at)),
    true,
  ),
);

/** Keeps the window's offer to import from covering the text. */
function hold(event: DragEvent, { state }: EditorView) {
  if (state.readOnly || !holdsOnlyAttachments(event.dataTransfer)) return false;
  event.stopPropagation();
  return true;
}

/** Hands the files that are pasted or dropped into the text to `uploads`. */
export const attachingTo = (uploads: Uploads) => [
  places,
  markers,
  ViewPlugin.define((view) => {
    uploads.editor = view;
    return {};
  }),
  EditorView.domEventHandlers({
    paste({ clipboardData }, { state }) {
      const files = state.readOnly ? [] : pastedFiles(clipboardData);
      if (files.length > 0) uploads.add(files);
      return files.length > 0;
    },
    dragenter: hold,
    dragover: hold,
    drop(event, view) {
      const files = view.state.readOnly ? [] : droppedFiles(event.dataTransfer);
      if (files.length > 0) {
        event.stopPropagation();
        view.focus();
        uploads.add(files, view.posAtCoords({ x: event.clientX, y: event.clientY }, false));
      }
      // CodeMirror would paste the text of the files that are left to be imported.
      return Boolean(event.dataTransfer?.files.length);
    },
  }),
];
