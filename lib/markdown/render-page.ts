import MarkdownIt from "markdown-it";
import footnotes from "markdown-it-footnote";
import { escapeHtml, pageAround } from "./page-shell";
import { visibleText } from "./visible-text";

export interface Article {
  title: string;
  body: string;
  updated_at: string;
}

/**
 * It shows raw HTML as text. The preview's parser suits the part of a text that is in view, but takes fifty times as
 * long over a whole article.
 */
const markdown = new MarkdownIt({ linkify: true }).use(footnotes);
// What follows makes it agree with the preview. An unsafe address, such as `javascript:`, leaves a link with none.
const normalizeLink = markdown.normalizeLink.bind(markdown);
markdown.normalizeLink = (url) => (markdown.validateLink(normalizeLink(url)) ? normalizeLink(url) : "");
// README.md is not an address, and www.example.com is.
markdown.linkify.set({ fuzzyLink: false }).add("www.", {
  validate: (text, at) =>
    /^[\w-]+(\.[\w-]+)+(\/[^\s<]*[^\s<?!.,:*_~)])?/.exec(text.slice(at, at + 2048))?.[0].length ?? 0,
  normalize(match) {
    match.url = `http://${match.url}`;
  },
});

const withTasks = (html: string) =>
  html.replace(
    /(<li>(?:\n<p>)?)\[([ xX])\](?= )/g,
    (_, start, mark) =>
      `${start}<input type="checkbox" disabled ${mark === " " ? 'aria-label="To do"' : 'checked aria-label="Done"'}>`,
  );

/** The page's policy allows no style attribute. */
const withAlignment = (html: string) => html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 align="$2">');

export function renderPage({ title, body, updated_at }: Article): string {
  const date = new Date(updated_at).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });
  const header = `<header><h1>${escapeHtml(title)}</h1><time datetime="${updated_at}">${date}</time></header>`;
  const content = markdown.render(visibleText(body));
  return pageAround(title, `<article>${header}\n${withAlignment(withTasks(content))}</article>`);
}
