/** The only script of a public page. Its policy allows this very text, and what this loads. */
export const pageScript =
  'document.head.append(Object.assign(document.createElement("script"),{type:"module",src:"/vendor/published.js"}))';

/** What a page may need beyond its stylesheets, and the line in its head that says so. */
export const headLines = {
  script: `<script>${pageScript}</script>`,
  formulas: '<link rel="stylesheet" href="/vendor/katex.css">',
  diagrams: '<meta name="keepboth-diagrams" content="mermaid">',
};

export type Need = keyof typeof headLines;

export function needsOf(page: string): Need[] {
  const head = page.slice(0, page.indexOf("</head>"));
  return (Object.keys(headLines) as Need[]).filter((need) => head.includes(headLines[need]));
}
