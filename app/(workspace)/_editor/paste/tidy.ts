import { all, blocks, create, isMonospace, moveChildren, styleOf, unwrap } from "./dom";
import { tidyLists } from "./lists";

const unseen =
  "script, style, template, noscript, meta, link, title, svg, iframe, object, select, textarea, [hidden], span.EOP";
const inlineTags: Record<string, string> = { B: "strong", I: "em", S: "del", STRIKE: "del", TT: "code", KBD: "code" };

function tagsFor(span: Element): string[] {
  const weight = styleOf(span, "font-weight");
  // Google Docs strikes a ticked task out.
  const isStruck =
    /line-through/.test(styleOf(span, "text-decoration(?:-line)?")) && !span.closest("[aria-checked=true]");
  const tags = {
    code: isMonospace(span),
    del: isStruck,
    em: styleOf(span, "font-style") === "italic",
    strong: weight === "bold" || Number(weight) >= 600,
  };
  return Object.entries(tags).flatMap(([tag, applies]) => (applies ? tag : []));
}

/** Editors say with styles what HTML says with tags, and cut a run of one style into pieces. */
function tidyInlines(body: Element) {
  for (const element of all(body, "b, i, s, strike, tt, kbd")) {
    // Google Docs puts the whole selection in a `b` that is not bold.
    if (element.nodeName === "B" && /^(?:normal|400)$/.test(styleOf(element, "font-weight"))) unwrap(element);
    else element.replaceWith(moveChildren(element, create(body, inlineTags[element.nodeName] as string)));
  }
  for (const span of all(body, "span, font").filter((span) => !span.closest("pre, code"))) {
    for (const tag of tagsFor(span)) span.appendChild(moveChildren(span, create(body, tag)));
    unwrap(span);
  }
  for (const element of all(body, "strong, em, del, code")) {
    const { nodeName, previousSibling, parentElement } = element;
    const isImplied = parentElement?.closest(nodeName === "STRONG" ? "strong, th, h1, h2, h3, h4, h5, h6" : nodeName);
    if (isImplied || element.querySelector(blocks)) unwrap(element);
    else if (previousSibling?.nodeName === nodeName) {
      moveChildren(element, previousSibling as Element);
      element.remove();
    }
  }
  // A mark at the start or the end of a line would not pair up.
  for (const element of all(body, "strong, em, del, code").reverse()) {
    while (element.firstChild?.nodeName === "BR") element.before(element.firstChild);
    while (element.lastChild?.nodeName === "BR") element.after(element.lastChild);
  }
  body.normalize();
}

/** A table that only lays a page out gives way to its contents. */
function tidyTables(body: Element) {
  for (const table of all(body, "table")) {
    const isLayout = table.getAttribute("role") === "presentation" || table.querySelector("table");
    if (!isLayout && all(table, "td, th").length > 1) continue;
    const own = all(table, "thead, tbody, tfoot, tr, td, th").filter((part) => part.closest("table") === table);
    for (const part of [...own, table]) part.replaceWith(moveChildren(part, create(body, "div")));
  }
}

/** Turns what word processors, spreadsheets and sites put on the clipboard into plain HTML. */
export function tidy(body: Element) {
  for (const formula of all(body, ".katex")) {
    const source = create(body, "var");
    source.setAttribute("data-formula", "");
    source.textContent = formula.querySelector("annotation")?.textContent ?? formula.textContent;
    formula.replaceWith(source);
  }
  const hidden = all(body, "[style]").filter((element) => styleOf(element, "display") === "none");
  for (const element of [...all(body, unseen), ...hidden]) element.remove();
  for (const title of all(body, "p.MsoTitle")) title.replaceWith(moveChildren(title, create(body, "h1")));
  for (const lineEnd of all(body, "pre br")) lineEnd.replaceWith("\n");
  tidyLists(body);
  tidyTables(body);
  tidyInlines(body);
}
