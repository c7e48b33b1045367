import type { ChangeSet, EditorState } from "@codemirror/state";

/**
 * Where a cursor that waits at the end of a line goes when someone else types on there. If it stayed in front of their
 * keys, Enter would cut their word in two.
 */
export function followLineEnd({ doc, selection }: EditorState, changes: ChangeSet): { anchor: number } | undefined {
  const { head, empty } = selection.main;
  const line = doc.lineAt(head);
  if (!empty || selection.ranges.length > 1 || head !== line.to || line.length === 0) return undefined;
  let anchor: number | undefined;
  changes.iterChanges((_from, to, start, _end, inserted) => {
    if (to === head) anchor = start + inserted.line(1).length;
  });
  return anchor === undefined ? undefined : { anchor };
}
