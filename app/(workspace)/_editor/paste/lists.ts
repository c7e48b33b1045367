import { all, create, moveChildren, styleOf } from "./dom";

const isList = (element: Element | null): element is Element => !!element && /^[OU]L$/.test(element.nodeName);

/** Word writes each item as a paragraph, with its level in a style and its marker as text. */
function buildWordLists(body: Element) {
  let open: { list: Element; level: number }[] = [];
  for (const paragraph of all(body, "p[style]")) {
    const level = Number(/level(\d+)/.exec(styleOf(paragraph, "mso-list"))?.[1]);
    if (!level) continue;
    const marker = all(paragraph, "span").find((span) => styleOf(span, "mso-list") === "ignore");
    const [, number] = /^\(?(\w+)[.)]/.exec(marker?.textContent.trim() ?? "") ?? [];
    const tag = number ? "OL" : "UL";
    marker?.remove();
    if (paragraph.previousElementSibling !== open[0]?.list) open = [];
    open = open.filter((outer) => outer.level < level || (outer.level === level && outer.list.nodeName === tag));
    if (open.at(-1)?.level !== level) {
      const list = create(body, tag);
      if (Number(number) > 1) list.setAttribute("start", `${number}`);
      const parent = open.at(-1)?.list.lastElementChild;
      if (parent) parent.appendChild(list);
      else paragraph.before(list);
      open.push({ list, level });
    }
    open.at(-1)?.list.appendChild(moveChildren(paragraph, create(body, "li")));
    paragraph.remove();
  }
}

/** Word on the web puts every item in a list of its own, with its level in an attribute. */
function joinWordOnlineLists(body: Element) {
  for (const item of all(body, ".ListContainerWrapper li[data-aria-level]")) {
    const [list, wrapper] = [item.parentElement, item.closest(".ListContainerWrapper")];
    if (!list || !wrapper) continue;
    let host = wrapper.previousElementSibling;
    const level = Number(item.getAttribute("data-aria-level"));
    for (let depth = 1; depth < level && isList(host); depth++) {
      const parent = host.lastElementChild;
      if (!isList(parent?.lastElementChild ?? null)) parent?.appendChild(create(body, list.nodeName));
      host = parent?.lastElementChild ?? null;
    }
    if (!isList(host) || (level === 1 && host.nodeName !== list.nodeName)) {
      host = list.cloneNode() as Element;
      wrapper.before(host);
    }
    host.appendChild(item);
    if (!wrapper.querySelector("li")) wrapper.remove();
  }
}

/** Google Docs has the tick in an attribute, GitHub in an input, and Notion in brackets. */
function markTask(item: HTMLElement) {
  const own = (selector: string) => all(item, selector).find((element) => element.closest("li") === item);
  const box = own("input[type=checkbox]");
  let first: Node | null = item;
  while (first?.firstChild) first = first.firstChild;
  const [brackets, tick] = /^\s*\[([ x])\]\s+/i.exec(first?.nodeValue ?? "") ?? [];
  if (first && brackets) first.nodeValue = first.nodeValue?.slice(brackets.length) ?? "";
  const checked = item.getAttribute("aria-checked");
  if (!box && !brackets && !checked) return;
  item.setAttribute("data-tick", box?.hasAttribute("checked") || checked === "true" || tick?.trim() ? "x" : " ");
  box?.remove();
  if (checked) own("img")?.remove();
}

/** Leaves every list as lists are in plain HTML, and a task's tick in `data-tick`. */
export function tidyLists(body: Element) {
  buildWordLists(body);
  joinWordOnlineLists(body);
  // Google Docs puts a nested list after its item, not in it.
  for (const list of all(body, "ul > ul, ul > ol, ol > ul, ol > ol")) list.previousElementSibling?.appendChild(list);
  all(body, "li").forEach(markTask);
}
