const textExtensions = [".md", ".markdown", ".mdown", ".mkd", ".txt"];

/** Whether an import makes a page of it. Anything else is kept as a file. */
export const isPageName = (name: string) => textExtensions.some((extension) => name.toLowerCase().endsWith(extension));

export const isZipName = (name: string) => /\.zip$/i.test(name);

const clutter = /(?:^|\/)(?:__MACOSX(?:\/|$)|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$)/i;
const hidden = /(?:^|\/)\.(?!\.?\/)/;

export const isClutter = (path: string) => clutter.test(path);

export function whyHidden(path: string): string | undefined {
  if (isClutter(path)) return "A system file.";
  return hidden.test(path) ? "Hidden: its name or folder starts with a dot." : undefined;
}
