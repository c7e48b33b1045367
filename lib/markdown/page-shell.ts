const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For text, and for an attribute in double quotes. */
export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `${entities[character]}`);

/** A page outside the app. Its stylesheets can change without publishing again. */
export const pageAround = (title: string, html: string, head: string[] = []) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="stylesheet" href="/published.css">
<link rel="stylesheet" href="/markdown.css">
${[...head, '<link rel="icon" href="data:,">'].join("\n")}
</head>
<body><main class="markdown">${html}</main></body>
</html>
`;

/** A link preview needs its picture's whole address. The server's own may change, so a stored page leaves it out. */
export function withOrigin(page: string, origin: string): string {
  const tag = '<meta property="og:image" content="';
  const at = page.lastIndexOf(`${tag}/`, page.indexOf("</head>"));
  return at < 0 ? page : page.slice(0, at) + tag + escapeHtml(origin) + page.slice(at + tag.length);
}
