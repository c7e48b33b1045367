import { copyText } from "../copy-text";

const shownMilliseconds = 2000;

/** For a click anywhere in rendered Markdown, in the app or on a public page. */
export async function copyCodeOnClick({ target }: { target: EventTarget | null }) {
  const button = target instanceof Element && target.closest("button.copy");
  if (!button) return;
  // Without its last line end, which would run a command as it is pasted.
  const code = button.previousElementSibling?.textContent.replace(/\n$/, "") ?? "";
  const isCopied = await copyText(code);
  button.setAttribute("aria-label", isCopied ? "Copied" : "Could not copy");
  setTimeout(() => button.setAttribute("aria-label", "Copy code"), shownMilliseconds);
}
