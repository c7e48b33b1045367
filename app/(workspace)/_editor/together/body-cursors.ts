import { EditorSelection, type Extension } from "@codemirror/state";
import { type EditorView, type LayerMarker, layer, RectangleMarker, ViewPlugin } from "@codemirror/view";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import type { FieldBinding } from "@/lib/editor/text/field-binding";
import { lookOf, type PeerLook } from "./peer-look";

/** Nearer to the edge than this, a name goes to the left of its cursor. */
const nameWidth = 128;

class PeerMarker implements LayerMarker {
  constructor(
    readonly box: RectangleMarker,
    readonly look: PeerLook,
    readonly isFlipped: boolean,
  ) {}

  eq({ box, look }: PeerMarker) {
    return box.eq(this.box) && look.name === this.look.name && look.colour === this.look.colour;
  }

  draw() {
    const element = this.box.draw();
    element.dataset.name = this.look.name;
    element.toggleAttribute("data-flipped", this.isFlipped);
    element.style.setProperty("--peer", this.look.colour);
    return element;
  }
}

/** Draws the others' cursors in a layer over the text, so that they never split a word or a composition. */
export function bodyCursors(session: EditableCopy, binding: FieldBinding): Extension {
  let drawn = "[]";
  const current = () => JSON.stringify(binding.cursors());

  function markers(view: EditorView) {
    const { viewport, state } = view;
    // One's own typing moves them only after the view's update.
    drawn = current();
    return binding.cursors().flatMap((cursor) => {
      const { anchor, head } = cursor;
      if (Math.max(anchor, head) > state.doc.length) return [];
      const isInView = head >= viewport.from && head <= viewport.to;
      const boxes = [
        ...(anchor === head
          ? []
          : RectangleMarker.forRange(view, "peer-selection", EditorSelection.range(anchor, head))),
        ...(isInView ? RectangleMarker.forRange(view, "peer-caret", EditorSelection.cursor(head)) : []),
      ];
      return boxes.map(
        (box) => new PeerMarker(box, lookOf(session, cursor), box.left > view.dom.clientWidth - nameWidth),
      );
    });
  }

  const cursorLayer = layer({
    above: true,
    markers,
    class: "pointer-events-none",
    update({ docChanged, viewportChanged }) {
      const before = drawn;
      drawn = current();
      return drawn !== before || (drawn !== "[]" && (docChanged || viewportChanged));
    },
  });

  const follower = ViewPlugin.define((view) => {
    let frame = 0;
    const unsubscribe = session.subscribe(() => {
      // A frame for nothing, as after each acknowledgement, would make the next key wait for the one after it.
      if (frame || current() === drawn) return;
      frame = requestAnimationFrame(() => {
        frame = 0;
        if (current() !== drawn) view.dispatch();
      });
    });
    return {
      destroy() {
        unsubscribe();
        cancelAnimationFrame(frame);
      },
    };
  });
  return [cursorLayer, follower];
}
