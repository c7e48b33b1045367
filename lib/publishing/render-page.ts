import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { escapeHtml, pageAround } from "./page-shell";

export interface Article {
  title: string;
  body: string;
  updated_at: string;
}

const withLabelledTasks = (html: string) =>
  html.replace(
    /<input type="checkbox" disabled=""( checked="")?/g,
    (box, done) => `${box} aria-label="${done ? "Done" : "To do"}"`,
  );

/** micromark shows raw HTML as text and empties `javascript:` links unless told otherwise. */
export function renderPage({ title, body, updated_at }: Article): string {
  const date = new Date(updated_at).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });
  const header = `<header><h1>${escapeHtml(title)}</h1><time datetime="${updated_at}">${date}</time></header>`;
  const content = micromark(body, { extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  return pageAround(title, `<article>${header}\n${withLabelledTasks(content)}</article>`);
}
