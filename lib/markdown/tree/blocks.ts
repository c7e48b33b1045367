import type { Element, ElementContent } from "hast";
import type { Token } from "markdown-it";
import type { Excerpt } from "../offsets";
import { blockTokens, unescapeAll } from "../syntax/dialect";
import { alertMark, makeAlert } from "./alerts";
import { addInlines, type Context, formula } from "./inlines";
import { element, text, textOf } from "./nodes";
import { Notes } from "./notes";
import { type Locate, Places } from "./places";
import { RawHtml } from "./raw-html";

export const languageOf = (info: string) => /^[\s{.]*([\w+#-]*)/.exec(unescapeAll(info))?.[1]?.toLowerCase();

/** HTML that is shown as it was typed. */
export const isProgram = (html: string) => /^\s*<(?:script|style|textarea)/i.test(html);

function codeBlock(source: string, info: string): Element {
  const language = languageOf(info);
  if (language === "math") return element("p", {}, [formula(source, true)]);
  const code = element("code", language ? { className: [`language-${language}`] } : {}, [text(source)]);
  if (language && language !== "mermaid") code.facts = { draw: "code", language };
  return element("pre", {}, [code], language === "mermaid" ? { draw: "diagram" } : {});
}

function propertiesOf(token: Token) {
  const alignment = token.attrGet("style");
  return alignment ? { align: `${alignment}`.replace("text-align:", "") } : Object.fromEntries(token.attrs ?? []);
}

export const taskMark = /^\[([ xX])\](?:\s+|$)/;

/** Adds the first paragraph of `container`, whose opening mark may make it a task or an alert. */
function addOpening(container: Element, into: Element, content: string, locate: Locate, context: Context) {
  const add = (parent: Element, from: number, to?: number) =>
    addInlines(parent, content.slice(from, to), (offset) => locate(from + offset), context);
  const task = container.tagName === "li" && taskMark.exec(content);
  const alert = container.tagName === "blockquote" && content.startsWith("[!") && alertMark.exec(content);
  if (task) {
    add(into, task[0].length);
    const ariaLabel = textOf(into).slice(0, 200).trim() || "Task";
    const box = { type: "checkbox", disabled: true, checked: task[1] !== " ", ariaLabel };
    into.children.unshift(element("input", box, [], { task: locate(1) }));
    container.properties.className = ["task"];
  } else if (alert && alert.index === 0) {
    const [{ length }, name = "", fold = ""] = alert;
    const lineEnd = `${content}\n`.indexOf("\n");
    add(makeAlert(container, name, fold, length < lineEnd), length, lineEnd);
    if (lineEnd < content.length) add(into, lineEnd + 1);
    else container.children.pop();
  } else add(into, 0);
}

/** The text as a tree in which nothing of raw HTML is left but what the sanitiser allows. Throws `TooMuchWork`. */
export function buildTree(excerpt: Excerpt): ElementContent[] {
  const { tokens, env } = blockTokens(excerpt.text);
  const places = new Places(excerpt);
  const context: Context = { env, notes: new Notes(), html: new RawHtml(excerpt.text), definitions: new Map() };
  for (const token of tokens) {
    if (token.type !== "reference_definition" || context.definitions.has(token.meta?.label)) continue;
    context.definitions.set(token.meta?.label, places.ofDefinition(token));
  }

  const root = element("div");
  const open = [root];
  tokens.forEach((token, index) => {
    const { type, map, content } = token;
    const into = open.at(-1) as Element;
    const add = (block: Element) => {
      if (map) block.facts = { ...block.facts, start: places.ofLine(map[0]) };
      into.children.push(block);
      return block;
    };
    if (token.nesting < 0) open.pop();
    else if (type === "footnote_reference_open") {
      const note = element("li");
      context.notes.define(`${token.meta?.label}`.toLowerCase(), note.children);
      open.push(note);
    } else if (token.nesting > 0) {
      if (type === "tr_open" && map) places.startRow(map[0]);
      // The paragraphs of a tight list have no element.
      if (token.hidden && into.children.length > 0) into.children.push(text("\n"));
      open.push(token.hidden ? into : add(element(token.tag, propertiesOf(token))));
    } else if (type === "inline") {
      const locate = map ? places.inBlock(token) : places.inCell(token);
      const opens = /^(?:list_item|blockquote)_open$/.test(tokens[index - 2]?.type ?? "");
      if (opens && tokens[index - 1]?.tag === "p") addOpening(open.at(-2) as Element, into, content, locate, context);
      else addInlines(into, content, locate, context);
    } else if (type === "fence" || type === "code_block") add(codeBlock(content, token.info));
    else if (type === "math_block") add(element("p", {}, [formula(content, true)]));
    else if (type === "hr") add(element("hr"));
    else if (type === "html_block") {
      if (isProgram(content)) add(element("p", { className: ["as-typed"] }, [text(content)]));
      else add(context.html.block(content, places.inBlock(token)));
    }
  });
  const notes = context.notes.section(root.children);
  return [...context.html.sanitized(root.children), ...context.html.sanitized(notes)];
}
