import { type RefObject, useSyncExternalStore } from "react";
import { EditorComments } from "../../_comments/comments";
import type { EditorProps } from "../../_data/use-sessions";
import type { Writing } from "../formatting/writing";

interface Props extends EditorProps {
  writing: Writing;
  scroller: RefObject<HTMLElement | null>;
}

export function BodyComments({ writing, ...props }: Props) {
  const view = useSyncExternalStore(writing.subscribe, () => writing.getState().view);
  return <EditorComments {...props} view={view} />;
}
