import type { EditorView } from "@codemirror/view";
import { useMemo } from "react";
import { EditorSurface } from "./passages/editor-surface";
import { type TextProps, ThreadsOnText } from "./threads-on-text";

export function EditorThreads({ view, ...props }: TextProps & { view: EditorView }) {
  const surface = useMemo(() => new EditorSurface(view, props.scroller), [view, props.scroller]);
  return <ThreadsOnText {...props} surface={surface} />;
}
