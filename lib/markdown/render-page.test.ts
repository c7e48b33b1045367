import { expect, test } from "vitest";
import { needsOf } from "./page-needs";
import { withOrigin } from "./page-shell";
import { renderPage } from "./render-page";

const publish = (body, destinations?) =>
  renderPage({ title: "Title", body, updated_at: "2026-12-31T00:00:00.000Z", destinations });

test("a link that has no destination is text, and tells nothing of its path", () => {
  const page = publish("[Open](open.md#Part) [Closed](plans/closed.md) ![Chart](plans/chart.png)", {
    "url:open.md": { kind: "page", href: "/p/2" },
  });
  expect(page).toContain('<a href="/p/2#part">Open</a> <span>Closed</span> <span>Chart</span>');
  expect(page).not.toContain("plans");
});

test("a link preview has the title, the first paragraph and the first picture that is no badge", () => {
  const body = `---\ndescription: private\n---\n# Title\n\n![](https://example.com/b.svg)\n\nSay "${"hello ".repeat(50)}\n\n![](a.png)`;
  const page = withOrigin(publish(body, { "url:a.png": { kind: "file", href: "/p/1/a.png" } }), "https://docs.test");
  expect(page).toContain('<meta property="og:title" content="Title">');
  expect(page).toMatch(/<meta property="og:description" content="Say &quot;(hello ){20,40}hello…">/);
  expect(page).toContain('<meta property="og:image" content="https://docs.test/p/1/a.png">');
  expect(page).not.toContain("private");
  expect(page.match(/<h1/g)).toHaveLength(1);
});

test.each([
  ['Prose, `code` and <link rel="stylesheet" href="/vendor/katex.css">', [], "<code>code</code>"],
  ["```go\nreturn `<b>`\n```", ["script"], '<span class="hljs-string">`&lt;b&gt;`</span>'],
  ["```constructor\n<b>\n```", ["script"], "&lt;b&gt;"],
  ["$x^2$", ["formulas"], "<msup>"],
  ["$\\frac{<b>$", [], "\\frac{&lt;b&gt;"],
  ["```mermaid\ngraph TD; a-->b\n```", ["script", "diagrams"], "a--&gt;b"],
])("%j needs %j", (body, needs, html) => {
  expect(needsOf(publish(body))).toEqual(needs);
  expect(publish(body)).toContain(html);
});

test.each([
  [String.raw`\newcommand{\norm}[1]{\lVert #1 \rVert} \norm{x} \color{#112233} y`, true],
  [String.raw`\def\pair#1#2{(#1, #2)} \pair a b`, true],
  [String.raw`\begin{alignedat}{2} a &= b \end{alignedat}`, true],
  [String.raw`\begin{alignedat}{999999999} a \end{alignedat}`, false],
  [String.raw`\def\a{\a\a}\a`, false],
  [String.raw`\def\a#1{\a{#1#1}}\a x`, false],
  [String.raw`\def\a{xx}\edef\b{\a\a}\edef\a{\b\b}\a`, false],
  [String.raw`\def\a{${"x".repeat(2000)}}${String.raw`\a`.repeat(900)}`, false],
])("a formula is drawn unless it could multiply (%#)", (formula, isDrawn) => {
  expect(publish(`$$${formula}$$`).includes("katex")).toBe(isDrawn);
});

test("a formula makes no link and loads no picture", () => {
  const page = publish(String.raw`$\href{https://example.com}{a} \includegraphics{https://example.com/a.png}$`);
  expect(page).not.toMatch(/<a |<img/);
});
