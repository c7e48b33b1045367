import fc from "fast-check";
import { toHtml } from "hast-util-to-html";
import { describe, expect, test } from "vitest";
import { headingsOf } from "./headings";
import { render } from "./render";
import { eachElement, textOf } from "./tree/nodes";

const resolve = ({ target }) => {
  if (target.startsWith("gone")) return { kind: "broken" };
  return /\.(png|pdf)$/.test(target)
    ? { kind: "file", href: `/files/${target}` }
    : { kind: "page", href: `/read/${target}` };
};
const whole = (source, title?) =>
  toHtml(render(source, { title, resolve }), { characterReferences: { useNamedReferences: true } });
const html = (source, title?) => whole(source, title).replaceAll(' dir="auto"', "");
const words = (source) => render(source).map(textOf).join("");
function elements(source) {
  const found = [];
  eachElement(render(source, { resolve }), (element) => found.push(element));
  return found;
}
const shows = (cases) => test.each(cases)("%j", (source, expected) => expect(html(source)).toContain(expected));
const staysText = (cases) =>
  test.each(cases)("%j stays text", (source) => expect(render(source).map(textOf)).toEqual([source]));

describe("GFM", () => {
  shows([
    ["\uFEFF## Heading", '<h2 id="heading">Heading</h2>'],
    ["| a |\n|--:|\n| 1<br>2 |", '<td align="right">1<br>2</td>'],
    ["~one~ ~~two~~ ~~~three~~~ ~a~~ ==b==", "<del>one</del> <del>two</del> ~~~three~~~ ~a~~ <mark>b</mark>"],
    ["3. a\n\n<!-- apart -->\n\n1. b", '<ol start="3"><li>a</li></ol><ol><li>b</li></ol>'],
    ["    <li>[x] in code", "&lt;li>[x] in code"],
    ["**注意：**这里和**「那里」**不同", "<strong>注意：</strong>这里和<strong>「那里」</strong>不同"],
    [
      "> [!WARNING]\n> Hot",
      '<div class="alert alert-warning" role="note"><p class="alert-title">Warning</p><p>Hot</p></div>',
    ],
    [
      "> [!faq]- Why *so*?\n>\n> Because",
      '<summary class="alert-title">Why <em>so</em>?</summary><p>Because</p></details>',
    ],
    ["> [!link](a) b", '<blockquote><p><a href="/read/a">'],
  ]);
  staysText(["cd ~/a or ~/b, in ~5 or ~6 days", "if a == b and c==d or e==f", "match ^[a-z] or ^[a-z ]+"]);

  test("footnotes are numbered by first use, and lead back to each use", () => {
    const source = "B[^b] A[^A] B[^b] C^[said here] [^none]\n\n[^a]: First\n[^b]: Second[^a]\n[^c]: Unused";
    expect(words(source)).toBe("B A B C [^none]Second ↩︎ ↩︎First ↩︎ ↩︎said here ↩︎");
    const ids = elements(source).map(({ properties }) => `#${properties.id}`);
    const links = elements(source).flatMap(({ properties }) => properties.href ?? []);
    expect(links).toHaveLength(10);
    expect(ids).toEqual(expect.arrayContaining(links));
  });

  test("each block takes its own direction, which its first child decides", () => {
    expect(whole("- א\n\n- b")).toBe('<ul dir="auto"><li><p>א</p></li><li dir="auto"><p>b</p></li></ul>');
    expect(whole('<div dir="rtl">\n\nb\n\n</div>')).not.toContain("auto");
  });
});

describe("a bare address", () => {
  test.each([
    ["See README.md or www.example.com/a.", "http://www.example.com/a"],
    ["(www.example.com?q=(a))", "http://www.example.com?q=(a)"],
    ["**https://example.com/_a_/b**, then", "https://example.com/_a_/b"],
    ["[http://localhost:3000/a?b&c;]", "http://localhost:3000/a?b"],
    ["请看https://example.com/a。然后", "https://example.com/a"],
    ["https://example.com/aを見て", "https://example.com/a"],
    ["https://example.com/wiki/東京（都）", "https://example.com/wiki/東京"],
    ["Ask ann_lee@example.com. Not git@example.com:a/b or lib@v1.2", "mailto:ann_lee@example.com"],
    ["[https://example.com/shown](tel:+1555)", "tel:+1555"],
  ])("in %j is %j", (source, href) => {
    expect(elements(source).flatMap(({ properties }) => properties.href ?? [])).toEqual([href]);
  });
});

describe("math", () => {
  shows([
    ["$a_1 * b_1$ and $`c`$", '<span class="math">a_1 * b_1</span> and <span class="math">c</span>'],
    ["Thus\n$$\na\n- b\n=\n$$", 'math-display" tabindex="0">a\n- b\n=</span>'],
    ["```math\na\n```", "math-display"],
  ]);
  staysText(["$5 and $10", "$5-$10, US$3 or 4$", "$HOME/$USER and $(a)/$(b)", "售价$5，不是6$", "costs $$ or $$$"]);
});

describe("HTML", () => {
  shows([
    ["<aside>\n💡 Mind **this**\n\n</aside>", "<p>💡 Mind <strong>this</strong></p></aside>"],
    ["<aside>\n    <b>Indented</b>\n</aside>", "<b>Indented</b>"],
    [
      "<details open><summary>A</summary>\n\n*b*\n\n</details>",
      "<details open><summary>A</summary>\n<p><em>b</em></p></details>",
    ],
    [
      '<p align=center style="color:red" class="alert"><img src=a.png width="50%" onerror=x>',
      '<p align="center"><img src="/files/a.png" width="50%">',
    ],
    [
      '<picture><source media="(min-width: 1px)" srcset="d.png 2x"><img src="l.png"></picture>',
      'srcset="/files/d.png"',
    ],
    ["<kbd>Ctrl</kbd>", "<kbd>Ctrl</kbd>"],
    ["<T>\n**b**", "<p>&lt;T>\n<strong>b</strong></p>"],
    ["<div><iframe src=a></iframe></div>", "<div>&lt;iframe src=a>&lt;/iframe></div>"],
    ["<script>\na * b * c\n</script>", "&lt;script>\na * b * c\n&lt;/script>"],
    ["<table>\n<!-- a -->\n    <tr><td>b</td></tr>\n</table>", "<td>b</td>"],
    ["<pre>printf %% and %%</pre>", "printf %% and %%"],
    ["[a](JavaScript:x) <a href='java&#9;script:x'>b</a> [c](data:text/html,x)", "<a>a</a> <a>b</a> <a>c</a>"],
    ["![](data:image/png;base64,AA) ![](data:text/html,x)", '<img src="data:image/png;base64,AA" alt=""> <img alt="">'],
  ]);
  staysText([
    "Vec<T>, Option<S> and Map<A, B>",
    "copy <source> to <table>.<column>",
    "a <style>b</style> <input checked> <?php ?>",
  ]);

  test("no mix of marks gives a tag, attribute or address that could run, or a checkbox that is no task", () => {
    const marks = `<a |<img |<div |<table>|<td>|</a>|</div>|<svg>|<input type=checkbox |<script>|>|"|'|=| |\n|\n\n|data-key=0 |onclick=x |style=x |href=|src=|javascript:x|[a](|)|\`|<!--|-->|- [ ] a\n|title=`;
    const sources = fc.string({ unit: fc.constantFrom(...marks.split("|")), maxLength: 25, size: "max" });
    const property = fc.property(sources, (source) => {
      const found = elements(source);
      for (const { tagName, properties } of found) {
        expect(tagName).not.toMatch(/script|svg/);
        expect(Object.keys(properties).join(" ")).not.toMatch(/\bon[A-Z]|style|data/);
        expect(`${properties.href} ${properties.src}`).not.toMatch(/(^| )javascript:/);
      }
      const boxes = found.filter(({ tagName }) => tagName === "input").map(({ facts }) => facts.task);
      expect(new Set(boxes).size).toBe(boxes.length);
      for (const at of boxes) expect(source.slice(at - 1, at + 2)).toBe("[ ]");
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe("anchors", () => {
  test("headings have GitHub's ids", () => {
    const source = "# What's `new` in v1.2?\n## Größe & 大小\n## Notes\n<h3>Notes</h3>\n\nNotes\n---\n```\n# code\n```";
    expect(headingsOf(source).map(({ id }) => id)).toEqual([
      "whats-new-in-v12",
      "größe--大小",
      "notes",
      "notes-1",
      "notes-2",
    ]);
  });

  test("an author's anchors work in any case, and take no id twice, nor a script's name", () => {
    const source =
      '<a name="Old"></a><a name="a"></a><img name="cookie" id="__next_f" src="a.png">\n\n# A\n\n[b](#OLD) [c](#__next_f)';
    const ids = elements(source).flatMap(({ properties }) => properties.id ?? []);
    expect(ids).toEqual(["old", "user-content-__next_f", "a"]);
    expect(html(source)).toContain('<a href="#old">b</a> <a href="#user-content-__next_f">c</a>');
    expect(html(source)).not.toContain("name=");
  });

  test("an opening heading that repeats the title leaves its anchor and its pictures", () => {
    expect(html("<!-- a -->\n# The *plan*\n# The plan", "The plan")).toBe(
      '<div id="the-plan" class="title-anchor"></div><h1 id="the-plan-1">The plan</h1>',
    );
    expect(html("# Plan ![](a.png)", "Plan")).toBe('<div id="plan-"><img src="/files/a.png" alt=""></div>');
    expect(html("# Other", "Plan")).toContain("<h1");
  });
});

describe("links into the workspace", () => {
  shows([
    [
      "[[a#Two words?|c]] [[a#b]] [[#Two words]]",
      '<a href="/read/a#two-words">c</a> <a href="/read/a#b">a › b</a> <a href="#two-words">',
    ],
    [
      "![[p.png|300]] ![b|20x10](p.png)",
      '<img alt="p.png" width="300" src="/files/p.png"> <img src="/files/p.png" alt="b" width="20" height="10">',
    ],
    ["![[a]] ![[b.pdf#page=2]]", '<a href="/read/a">a</a> <a href="/files/b.pdf#page=2">'],
    ["Said ^b1\n\n[[#^b1]]", 'id="^b1">^b1</span></p><p><a href="#^b1">'],
    ["[a](gone.md)", 'a<span class="said"> (broken link)</span>'],
    ["![Map](gone.png)", 'role="img" aria-label="Missing picture: Map"'],
    ["[[1]](https://example.com/a)", '<a href="https://example.com/a">[1]</a>'],
  ]);
  staysText(["if [[ -f a ]]; then", "[[]] and [[#]]"]);
});

test.each(["\n", "\r\n", "\r"])("each checkbox knows its place in a text with the line end %j", (end) => {
  const source = [
    "\uFEFF---\nlist: - [ ] no\n---\n<!-- - [ ] no\n-->\n- [ ] 1 😀 %% [ ] no %%\n\t- [x] 2",
    "> [!NOTE]\n> 1. <!-- [ ] --> [X] 3\n>    - - [ ] 4 [ ] no",
    "<details>\n\n-\n  [ ] 5\n\n</details>",
    "```\n- [ ] no\n```\n- \\[ ] no\n- <input type=checkbox data-key=0> no\n- [ ]no",
  ]
    .join("\n\n")
    .replaceAll("\n", end);
  const boxes = elements(source).filter(({ tagName }) => tagName === "input");
  expect(boxes.map(({ facts: { task } }) => source.slice(task - 1, task + 4))).toEqual([
    "[ ] 1",
    "[x] 2",
    "[X] 3",
    "[ ] 4",
    "[ ] 5",
  ]);
  expect(boxes.map(({ properties }) => properties.checked)).toEqual([false, true, true, false, false]);
});

describe("work is bounded, and no words are lost", () => {
  test.each([
    ["quotations", `${">".repeat(5000)} a`],
    ["lists", `${"- ".repeat(5000)}a`],
    ["emphasis", `${"*a ".repeat(5000)}${" a*".repeat(5000)}`],
    ["pictures", `${"![".repeat(5000)}a${"](b)".repeat(5000)}`],
    ["tags", "<div>".repeat(5000)],
    ["text that a table cannot hold", `<table>${"a<br>".repeat(5000)}</table>`],
    [
      "tags that are opened again",
      `<p>${Array.from({ length: 150 }, (_, n) => `<b id=${n}>`).join("")}${"<p>a".repeat(5000)}`,
    ],
  ])("in nested %s", (_, source) => {
    expect(words(`${source}\n\n<!-- hidden -->\n\nThe end`)).toMatch(/^(?!.*hidden).*The end$/s);
  });

  test("only so many diagrams are drawn", () => {
    const found = elements("```mermaid\ngraph TD\n```\n".repeat(1000));
    expect(found.filter(({ facts }) => facts?.draw)).toHaveLength(50);
    expect(found.filter(({ tagName }) => tagName === "pre")).toHaveLength(1000);
  });
});
