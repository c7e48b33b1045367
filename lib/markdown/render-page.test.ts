import { expect, test } from "vitest";
import { renderPage } from "./render-page";

const render = (body) => renderPage({ title: "Title", body, updated_at: "2026-12-31T00:00:00.000Z" });

test.each([
  ["\uFEFF## Heading", "<h2>Heading</h2>"],
  ["- [x] sent", '<li><input type="checkbox" disabled checked aria-label="Done"> sent'],
  ["    <li>[x] in code", "&lt;li&gt;[x] in code"],
  ["| a |\n|--:|\n| 1 |", '<td align="right">1</td>'],
  ["See README.md or www.example.com/a.", 'See README.md or <a href="http://www.example.com/a">www.example.com/a</a>.'],
  ["Claim[^1]\n\n[^1]: Source", 'href="#fn1"'],
  ["[a](JavaScript:alert(1)) [b][c]\n\n[c]: data:text/html,x", '<a href="">a</a> <a href="">b</a>'],
])("%j is published with %j", (body, html) => {
  expect(render(body)).toContain(html);
});
