import type { Element } from "hast";
import { element, text } from "./nodes";

/** GitHub's five kinds, each with the names of Obsidian's callouts that look like it. */
const kinds = {
  tip: "tip hint success check done",
  important: "important example",
  warning: "warning attention question help faq",
  caution: "caution danger error failure fail missing bug",
};

/** The first line of a quotation that is an alert: its name, whether it folds, and the space before a title. */
export const alertMark = /^\[!([a-z][\w-]{0,30})(?:\|[^\]\n]*)?\]([+-]?)(?:[ \t]+|$)/im;

export const alertKindOf = (name: string) =>
  Object.entries(kinds).find(([, names]) => names.split(" ").includes(name.toLowerCase()))?.[0] ?? "note";

/** Turns a quotation into an alert, and gives the element for its title. */
export function makeAlert(quotation: Element, name: string, fold: string, hasTitle: boolean): Element {
  const word = name.toLowerCase();
  const label = word.charAt(0).toUpperCase() + word.slice(1);
  const title = element(fold ? "summary" : "p", { className: ["alert-title"] }, hasTitle ? [] : [text(label)]);
  quotation.tagName = fold ? "details" : "div";
  quotation.properties = {
    className: ["alert", `alert-${alertKindOf(name)}`],
    ...(fold ? { open: fold === "+" } : { role: "note" }),
  };
  quotation.children.unshift(title);
  return title;
}
