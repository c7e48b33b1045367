/** Shows the element with this id, as the browser would for `#id`, but leaves the address as it is. */
export function jumpTo(id: string) {
  const isTop = id === "" || id === "top";
  const target = document.getElementById(id) ?? (isTop ? document.querySelector<HTMLElement>(".markdown") : null);
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  target.scrollIntoView();
  // So that Tab goes on from there.
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
