import TurndownService from "turndown";
import { fenceFor } from "@/lib/editor/markup/blocks";
import { destinationFor } from "@/lib/editor/markup/links";
import { all, isMonospace, styleOf } from "./dom";
import { tableToMarkdown } from "./tables";
import { tidy } from "./tidy";

/** Stands in the Markdown for each picture that came as data, which is to be uploaded. */
export const pictureMark = "\uFFFC";

/** Stands before each link until it is known what comes before that: after a `!`, it would be a picture. */
const linkMark = "\u2063";

const formatting =
  "h1, h2, h3, h4, h5, h6, li, table, blockquote, pre, hr, a[href], img, strong, em, del, code, mark, var";

/** Editors and terminals copy their text in one fixed-width block. */
function isCode(body: Element): boolean {
  const { length } = body.textContent.trim();
  const isBlockOfCode = (element: Element) =>
    element.nodeName === "PRE" ||
    (isMonospace(element) && (element.nodeName === "DIV" || styleOf(element, "white-space").startsWith("pre")));
  return all(body, "pre, div, span").some(
    (element) => isBlockOfCode(element) && element.textContent.trim().length === length,
  );
}

/** Only what would be read as a mark is escaped, since people will read and edit the source. */
const escapeText = (text: string) =>
  text
    .replaceAll(pictureMark, "")
    .replaceAll("\u00a0", " ")
    .replace(
      /\bhttps?:\/\/[^\s<*`]+|\\(?![\p{L}\p{N}])|[*`[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!?])|&(?=#?\w+;)|~(?=\S)|=(?==)|%(?=%)|\$(?=[^\s\d])/giu,
      (found) => (found.length > 1 ? found : `\\${found}`),
    )
    .replace(/^(?:[-+](?=\s|-|$)|#(?=#{0,5}(?:\s|$))|>|=(?=\s*$))/, "\\$&")
    .replace(/^(\d+)([.)](?:\s|$))/, "$1\\$2");

function listItem(content: string, item: HTMLElement, numbers: Map<Node | null, number>) {
  const list = item.parentElement;
  const number = numbers.get(list) ?? (Number(list?.getAttribute("start")) || 1);
  numbers.set(list, number + 1);
  const marker = list?.nodeName === "OL" ? `${number}. ` : "- ";
  const tick = item.getAttribute("data-tick");
  const text = content
    .trim()
    .replace(/\n\n(?=(?:-|1\.) )/g, "\n")
    .replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
  return `${marker}${tick ? `[${tick}] ` : ""}${text}\n`;
}

function codeBlock(pre: HTMLElement) {
  const names = [pre.firstElementChild, pre, pre.parentElement]
    .map((element) => element?.getAttribute("class"))
    .join(" ");
  const language = /\b(?:language|lang|highlight-source)-([\w+#]+)/.exec(names)?.[1] ?? "";
  const code = pre.textContent.replace(/\n$/, "").replaceAll(pictureMark, "");
  return `\n\n${fenceFor(code)}${language}\n${code}\n${fenceFor(code)}\n\n`;
}

function link(content: string, anchor: HTMLElement) {
  const href = anchor.getAttribute("href")?.trim() ?? "";
  const label = content.trim().replace(/\s*\n\s*/g, " ");
  if (!label || !/^(?:https?|mailto|tel|ftp):/i.test(href) || /^\s*\n#/.test(content)) return content;
  return label === href && /^https?:/.test(href) ? href : `${linkMark}[${label}](${destinationFor(href)})`;
}

function picture(image: HTMLElement, pictures: File[]) {
  const [src, alt] = [
    image.getAttribute("src") ?? "",
    escapeText(image.getAttribute("alt") ?? "").replace(/\s+/g, " "),
  ];
  if (/^[01]$/.test(image.getAttribute("width") ?? "")) return "";
  if (/^https?:/i.test(src)) return `![${alt}](${destinationFor(src)})`;
  const [, type, data] = /^data:image\/(png|jpeg|gif|webp|avif);base64,([a-z\d+/]+)={0,2}$/i.exec(src) ?? [];
  if (!data || data.length % 4 === 1) return alt;
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  pictures.push(new File([bytes], `image.${type}`, { type: `image/${type}` }));
  return pictureMark;
}

function converterFor(pictures: File[]) {
  const service = new TurndownService({ headingStyle: "atx", hr: "---", emDelimiter: "*" });
  const numbers = new Map<Node | null, number>();
  const cells = new Map<Element, string>();
  const rules: Record<string, (content: string, element: HTMLElement) => string> = {
    li: (content, item) => listItem(content, item, numbers),
    pre: (_, pre) => codeBlock(pre),
    a: link,
    img: (_, image) => picture(image, pictures),
    br: (_, { previousSibling, nextSibling }) =>
      [previousSibling, nextSibling].every((node) => node && !/^(?:BR|P|DIV|[OU]L|H\d|TABLE)$/.test(node.nodeName))
        ? "\\\n"
        : "\n\n",
    summary: (content) => `\n\n${content}\n\n`,
    del: (content) => `~~${content}~~`,
    mark: (content) => `==${content}==`,
    "sub sup": (content, { localName }) => `<${localName}>${content}</${localName}>`,
    var: (content, element) => (element.hasAttribute("data-formula") ? `$${element.textContent.trim()}$` : content),
    "td th": (content, cell) => {
      cells.set(cell, content);
      return "";
    },
    table: (content, table) => `\n\n${content}\n\n${tableToMarkdown(table, (cell) => cells.get(cell) ?? "")}\n\n`,
  };
  for (const [tags, replacement] of Object.entries(rules)) {
    service.addRule(tags, { filter: ({ localName }) => tags.split(" ").includes(localName), replacement });
  }
  service.escape = escapeText;
  return service;
}

/** Nothing for code, or for text with no formatting, whose plain form is the better one. It changes `body`. */
export function toMarkdown(body: HTMLElement): { markdown: string; pictures: File[] } | undefined {
  if (isCode(body)) return undefined;
  tidy(body);
  // In plain text, a word processor leaves no blank line between paragraphs, which Markdown would join.
  if (!body.querySelector(formatting) && all(body, "p").length < 2) return undefined;
  const pictures: File[] = [];
  const markdown = converterFor(pictures)
    .turndown(body)
    .replaceAll(`!${linkMark}`, "\\!")
    .replaceAll(linkMark, "")
    .trim();
  return markdown ? { markdown, pictures } : undefined;
}
