import { createDocument } from "@mixmark-io/domino";
import { expect, test } from "vitest";
import { pictureMark, toMarkdown } from "./to-markdown";

const convert = (html) => toMarkdown(createDocument(html).body);
const markdownOf = (html) => convert(html)?.markdown;

test("Google Docs", () => {
  const span = (text, style = "") =>
    `<span style="font-size:11pt;font-family:Arial,sans-serif;font-weight:400;font-style:normal;text-decoration:none;white-space:pre;white-space:pre-wrap;${style}">${text}</span>`;
  const item = (text) => `<li dir="ltr" aria-level="1"><p dir="ltr" role="presentation">${span(text)}</p></li>`;
  const html = `<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h2 dir="ltr">${span("Plan", "font-weight:700")}</h2>
    <p dir="ltr">${span("Go ")}${span("ri", "font-weight:700")}${span("ght ", "font-weight:700")}${span("now", "font-style:italic")}${span(" to ")}<a href="https://a.example/">${span("it", "text-decoration:underline")}</a>${span(" with ")}${span("a_b*", "font-family:'Courier New',monospace")}</p><br>
    <ul>${item("one")}<ul>${item("inner")}</ul>${item("two")}</ul><br><p>${span("Then")}</p>
    <ul><li role="checkbox" aria-checked="true"><img src="data:image/png;base64,AAAA" alt="checked" aria-roledescription="checkbox"><p>${span("done", "text-decoration:line-through")}</p></li></ul></b><br class="Apple-interchange-newline">`;
  expect(markdownOf(html)).toBe(
    "## Plan\n\nGo **right** *now* to [it](https://a.example/) with `a_b*`\n\n- one\n  - inner\n- two\n\nThen\n\n- [x] done",
  );
});

test("Word, on the desktop and on the web", () => {
  const item = (level, marker, text) =>
    `<p class=MsoListParagraphCxSpMiddle style='text-indent:-.25in;mso-list:l0 level${level} lfo1'><![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>${marker}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;\n</span></span></span><![endif]>${text}<o:p></o:p></p>\n\n`;
  const desktop = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style><!-- p {margin:0} --></style></head><body><!--StartFragment-->
    <p class=MsoTitle>Minutes</p><p class=MsoNormal><b>All</b> came\nearly.<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
    ${item(1, "1.", "First")}${item(2, "o", "Inner")}${item(1, "2.", "Second")}<!--EndFragment--></body></html>`;
  expect(markdownOf(desktop)).toBe("# Minutes\n\n**All** came early.\n\n1. First\n   - Inner\n2. Second");
  const online = (level, text) =>
    `<div class="ListContainerWrapper"><ul role="list"><li data-aria-level="${level}" class="OutlineElement"><p class="Paragraph"><span class="TextRun">${text}</span><span class="EOP">&nbsp;</span></p></li></ul></div>`;
  expect(markdownOf(online(1, "a") + online(2, "b") + online(2, "c") + online(1, "d"))).toBe("- a\n  - b\n  - c\n- d");
});

test("GitHub and Notion", () => {
  const github = `<div class="markdown-heading"><h2 class="heading-element">Use</h2><a id="user-content-use" class="anchor" href="https://github.com/a/b#use"><svg><path d="m1"></path></svg></a></div>
    <div class="highlight highlight-source-js"><pre><span class="pl-k">let</span> a = [1];\n  b();</pre></div>
    <ul class="contains-task-list"><li class="task-list-item"><input type="checkbox" disabled="" checked=""> <code>x</code> and <del>y</del></li></ul>`;
  expect(markdownOf(github)).toBe("## Use\n\n```js\nlet a = [1];\n  b();\n```\n\n- [x] `x` and ~~y~~");
  expect(markdownOf("<ul>\n<li>[ ]  open</li>\n<li>[x]  shut</li>\n</ul><!-- notionvc: 1 -->")).toBe(
    "- [ ] open\n- [x] shut",
  );
});

test("spreadsheets", () => {
  const sheet = `<google-sheets-html-origin><style>td {border: 1px}</style><table><colgroup><col width="100"></colgroup><tbody>
    <tr><td style="font-weight:bold">Item</td><td>Cost</td></tr><tr><td colspan="2">a|b<br>c</td></tr><tr><td></td><td style="text-align:right">12</td></tr></tbody></table>`;
  expect(markdownOf(sheet)).toBe(
    "| Item      | Cost |\n| --------- | ---: |\n| a\\|b<br>c |      |\n|           |   12 |",
  );
  expect(markdownOf("<table><tr><td>one cell</td></tr></table>")).toBeUndefined();
});

test("code and unformatted text are left to their plain form", () => {
  const plain = [
    `<div style="font-family: Menlo, monospace;white-space: pre;"><div><span style="font-weight:bold"># a</span></div><div>b</div></div>`,
    `<div style="background-color:#fff"><pre style="font-family:'JetBrains Mono',monospace;"><b>if</b> a<br>b</pre></div>`,
    `<p><span style="color:red">**already** Markdown</span></p>`,
  ];
  expect(plain.map(markdownOf)).toEqual([undefined, undefined, undefined]);
});

test("paragraphs and line breaks are kept", () => {
  expect(markdownOf("<p>one</p><p>two</p>")).toBe("one\n\ntwo");
  expect(markdownOf("<p><b>one<br></b>two</p>")).toBe("**one**\\\ntwo");
});

test("text stays text, with no more backslashes than that takes", () => {
  expect(
    markdownOf("<p>1. <i>a</i> snake_case *b* &lt;img&gt; [c] $5 %% C:\\dir https://a.example/_x_</p><p># d<br>e</p>"),
  ).toBe("1\\. *a* snake_case \\*b\\* \\<img> \\[c\\] $5 \\%% C:\\dir https://a.example/_x_\n\n\\# d\\\ne");
  expect(
    markdownOf(`<b>a</b> <a href="javascript:b()">b</a><script>c()</script><img src="file:///d.png" alt=" d">`),
  ).toBe("**a** b d");
});

test("a picture that comes as data is handed over as a file", () => {
  const { markdown, pictures } = convert(
    `<p>a <img src="data:image/png;base64,AAAA"> <img src="https://a.example/b c.png" alt="b"></p>`,
  );
  expect(markdown).toBe(`a ${pictureMark} ![b](https://a.example/b%20c.png)`);
  expect(pictures.map(({ type, size }) => [type, size])).toEqual([["image/png", 3]]);
});

test("a link after an exclamation mark is no picture, and a summary stays apart from its details", () => {
  expect(markdownOf('<p>New!<a href="https://a.example/">See</a>!</p>')).toBe("New\\![See](https://a.example/)!");
  expect(markdownOf("<details><summary><b>Why</b></summary>Because</details>")).toBe("**Why**\n\nBecause");
});
