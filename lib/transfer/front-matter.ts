import { isScalar, parseDocument } from "yaml";
import { toLineFeeds } from "@/lib/markdown/line-ends";

/** A top-level key with the lines that belong to it, or a comment or blank line, which has no key. */
export interface FrontMatterField {
  key?: string;
  source: string;
}

export interface FrontMatter {
  fields: FrontMatterField[];
  /** The text after the closing line. */
  rest: string;
}

const opening = /^(?:[ \t]*(?:\r\n|\r(?!\n)|\n)){0,20}---[ \t]*(?:\r\n?|\n)/;
const closing = /(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/;
const keyLine = /^["']?([\p{L}\p{N}_$@][^:"'\r\n]{0,100})["']?:(?:\s|$)/u;
const longestBlock = 256 * 1024;

/**
 * Splits by lines and leaves the YAML to `textOf`, so that one mistyped field does not hide the others, and fields
 * can be kept as they were written. Text between two rules, with no key first, is not front matter.
 */
export function splitFrontMatter(text: string): FrontMatter | undefined {
  const start = opening.exec(text)?.[0].length;
  const end = start && closing.exec(text.slice(start, start + longestBlock));
  if (!end) return undefined;
  const fields: FrontMatterField[] = [];
  let open: FrontMatterField | undefined;
  let hasKey = false;
  for (const source of text.slice(start, start + end.index).split(/(?<=\n|\r(?!\n))/)) {
    const key = keyLine.exec(source)?.[1]?.trim().toLowerCase();
    if (key) {
      hasKey = true;
      open = { key, source };
      fields.push(open);
    } else if (open && /^\s/.test(source)) open.source += source;
    else if (hasKey || /^\s*(#|$)/.test(source)) {
      open = undefined;
      fields.push({ source });
    } else return undefined;
  }
  return hasKey ? { fields, rest: text.slice(start + end.index + end[0].length) } : undefined;
}

const plain = /^[\p{L}\p{N}](?:[\p{L}\p{N} _-]*[\p{L}\p{N}])?$/u;
const longestValue = 8192;

/** A field's value as text, so `1.10` stays `1.10`. One that YAML refuses, like `title: Plan: Q3`, is read as typed. */
export function textOf(fields: FrontMatterField[], key: string): string | undefined {
  const source = fields.findLast((field) => field.key === key)?.source;
  if (source === undefined) return undefined;
  const written = toLineFeeds(source.slice(source.indexOf(":") + 1, longestValue));
  const typed = written.trim();
  if (plain.test(typed)) return typed;
  const yaml = parseDocument(`value:${written}`, { schema: "failsafe", prettyErrors: false });
  const node = yaml.errors.length === 0 && yaml.get("value", true);
  if (!isScalar(node) || node.tag || node.anchor) return typed.includes("\n") ? undefined : typed;
  // The line end that closes a `|` or `>` block is layout.
  return node.type?.startsWith("BLOCK") ? String(node.value).trim() : String(node.value ?? "");
}

const meansSomethingElse = /^(?:\d|(?:y|n|yes|no|on|off|true|false|null)$)/i;
/** What YAML forbids, or takes for a line end, and JSON leaves unescaped. */
const unprintable = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** One line that every YAML reader takes for this very text. */
export function yamlText(text: string): string {
  if (plain.test(text) && !meansSomethingElse.test(text)) return text;
  return JSON.stringify(text).replace(unprintable, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
