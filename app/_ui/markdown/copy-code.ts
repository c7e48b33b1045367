const shownMilliseconds = 2000;

/** `navigator.clipboard` is missing on pages served over plain HTTP. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  window.removeEventListener("copy", fill, true);
  return isCopied;
}

/** For a click anywhere in rendered Markdown, in the app or on a public page. */
export async function copyCodeOnClick({ target }: { target: EventTarget | null }) {
  const button = target instanceof Element && target.closest("button.copy");
  if (!button) return;
  // Without its last line end, which would run a command as it is pasted.
  const code = button.previousElementSibling?.textContent.replace(/\n$/, "") ?? "";
  const written = navigator.clipboard?.writeText(code).then(() => true);
  const isCopied = written ? await written.catch(() => copy(code)) : copy(code);
  button.setAttribute("aria-label", isCopied ? "Copied" : "Could not copy");
  setTimeout(() => button.setAttribute("aria-label", "Copy code"), shownMilliseconds);
}
