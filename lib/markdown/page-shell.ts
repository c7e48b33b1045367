export const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** A public page: no script, and one stylesheet, which can change without publishing again. */
export const pageAround = (title: string, html: string) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="stylesheet" href="/published.css">
<link rel="icon" href="data:,">
</head>
<body><main>${html}</main></body>
</html>
`;
