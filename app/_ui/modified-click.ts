/** Such a click on a link is the browser's to handle: it opens a tab or a window, or downloads. */
export const isModifiedClick = (event: Pick<MouseEvent, "metaKey" | "ctrlKey" | "shiftKey" | "altKey">) =>
  event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
