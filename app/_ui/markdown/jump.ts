/** Opens the folded sections around an element. */
export function unfold(element: Element | null) {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    // Even a write that changes nothing counts as a change to the page.
    if (!fold.open) fold.open = true;
  }
}

/** The keyboard goes on from where the eye does. */
export function focusOn(element: HTMLElement) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** Shows the element with this id, as the browser would for `#id`, but leaves the address as it is. */
export function jumpTo(id: string) {
  const isTop = id === "" || id === "top";
  const target = document.getElementById(id) ?? (isTop ? document.querySelector<HTMLElement>(".markdown") : null);
  if (!target) return;
  unfold(target);
  target.scrollIntoView();
  focusOn(target);
}
