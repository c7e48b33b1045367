import { type CSSProperties, useSyncExternalStore } from "react";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import type { PeerCursor } from "@/lib/editor/text/field-binding";
import type { BoundTitle } from "../fields/bound-title";
import { lookOf } from "./peer-look";

/** A text area cannot hold marks, so each cursor is drawn in an invisible copy of the title that lies over it. */
export function TitleCursors({ session, title }: { session: EditableCopy; title: BoundTitle }) {
  const shown = useSyncExternalStore(session.subscribe, () => {
    const cursors = title.binding.cursors();
    return JSON.stringify([cursors, cursors.length > 0 ? title.value : ""]);
  });
  const [cursors, text]: [PeerCursor[], string] = JSON.parse(shown);
  return cursors.map((cursor) => {
    const { id, anchor, head } = cursor;
    const { name, colour } = lookOf(session, cursor);
    const [from, to] = [Math.min(anchor, head), Math.max(anchor, head)];
    const caret = <span data-name={name} className="peer-caret relative" />;
    return (
      <div
        key={id}
        aria-hidden
        dir="auto"
        style={{ "--peer": colour } as CSSProperties}
        className="pointer-events-none select-none whitespace-pre-wrap text-transparent [grid-area:1/1]"
      >
        {text.slice(0, from)}
        {head < anchor && caret}
        <span className="peer-selection">{text.slice(from, to)}</span>
        {head >= anchor && caret}
        {text.slice(to)}
      </div>
    );
  });
}
