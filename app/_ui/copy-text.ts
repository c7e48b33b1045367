/** `navigator.clipboard` is missing on pages served over plain HTTP. */
function copyByCommand(text: string): boolean {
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

/** Tells whether the browser took it. */
export async function copyText(text: string): Promise<boolean> {
  const written = navigator.clipboard?.writeText(text).then(() => true);
  return written ? written.catch(() => copyByCommand(text)) : copyByCommand(text);
}
