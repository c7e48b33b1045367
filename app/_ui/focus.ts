/** For when the control that had the focus has gone, which would send the keyboard back to the top of the page. */
export const focusContent = () => document.getElementById("keepboth-content")?.focus({ preventScroll: true });

export function returnFocusTo(opener: HTMLElement | null) {
  // Radix asks a moment after a dialog has closed, when typing may have begun elsewhere.
  if (document.activeElement?.matches("input, textarea, [contenteditable=true]")) return;
  if (opener?.isConnected && opener !== document.body) opener.focus({ preventScroll: true });
  else if (document.activeElement === document.body) focusContent();
}

/** Returns a function that puts the caret back where it is now, if its field has the focus by then. */
export function rememberCaret(): () => void {
  const field = document.activeElement as HTMLElement;
  const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() as Selection;
  return () => {
    if (document.activeElement !== field) return;
    field.blur();
    field.focus({ preventScroll: true });
    if (!field.isContentEditable || !anchorNode?.isConnected || !focusNode?.isConnected) return;
    const within = (node: Node, offset: number) => Math.min(offset, (node.nodeValue ?? node.childNodes).length);
    getSelection()?.setBaseAndExtent(
      anchorNode,
      within(anchorNode, anchorOffset),
      focusNode,
      within(focusNode, focusOffset),
    );
  };
}
