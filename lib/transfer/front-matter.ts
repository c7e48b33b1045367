import { parse as parseToml } from "smol-toml";
import { isScalar, parseDocument } from "yaml";
import { type FrontMatterBlock, findFrontMatter } from "@/lib/markdown/front-matter";
import { toLineFeeds } from "@/lib/markdown/line-ends";

export type Format = FrontMatterBlock["format"];

/** A top-level key with the lines that belong to it, or any other line, which has no key. */
export interface FrontMatterField {
  key?: string;
  source: string;
}

export interface FrontMatter {
  format: Format;
  opening: string;
  fields: FrontMatterField[];
  closing: string;
  /** The text after the closing line. */
  rest: string;
}

const keyLines = {
  yaml: /^["']?([\p{L}\p{N}_$@][^:"'\r\n]{0,100})["']?:(?:\s|$)/u,
  toml: /^[ \t]*["']?([\w-]{1,100})["']?[ \t]*=/,
};

export const linesIn = (text: string) => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

export const sourceOf = (fields: FrontMatterField[]) => fields.map(({ source }) => source).join("");

/**
 * Splits by lines and leaves the values to `textOf`, so that one mistyped field does not hide the others, and fields
 * can be kept as they were written.
 */
export function splitFrontMatter(text: string): FrontMatter | undefined {
  const block = findFrontMatter(text);
  if (!block) return undefined;
  const { format, start, end, rest } = block;
  const fields: FrontMatterField[] = [];
  let open: FrontMatterField | undefined;
  let isInTable = false;
  for (const source of linesIn(text.slice(start, end))) {
    isInTable ||= format === "toml" && source.startsWith("[");
    const key = isInTable ? undefined : keyLines[format].exec(source)?.[1]?.trim().toLowerCase();
    if (!key && open && format === "yaml" && /^\s/.test(source)) open.source += source;
    else {
      const field = { key, source };
      fields.push(field);
      open = key ? field : undefined;
    }
  }
  return { format, opening: text.slice(0, start), fields, closing: text.slice(end, rest), rest: text.slice(rest) };
}

const plain = /^[\p{L}\p{N}](?:[\p{L}\p{N} _-]*[\p{L}\p{N}])?$/u;
const longestValue = 8192;

function yamlValue(source: string, longest: number): string | undefined {
  const written = toLineFeeds(source.slice(source.indexOf(":") + 1, longest));
  const typed = written.trim();
  if (plain.test(typed) || /^\d[\d:.TZ-]*[\dZ]$/.test(typed)) return typed;
  const yaml = parseDocument(`value:${written}`, { schema: "failsafe", prettyErrors: false });
  const node = yaml.errors.length === 0 && yaml.get("value", true);
  if (!isScalar(node) || node.tag || node.anchor) return typed.includes("\n") ? undefined : typed;
  // The line end that closes a `|` or `>` block is layout.
  return node.type?.startsWith("BLOCK") ? String(node.value).trim() : String(node.value ?? "");
}

/** `source` runs on past the field, whose value may be a string of several lines. */
function tomlValue(source: string, longest: number): string | undefined {
  const written = toLineFeeds(source.slice(source.indexOf("=") + 1, longest)).trimStart();
  const typed = /^("""|''').*?\1+|.*?(?=\n|$)/s.exec(written)?.[0].trim();
  try {
    const { value } = parseToml(`value = ${typed}`);
    if (typeof value !== "string") return typed?.replace(/#.*/, "").trim();
    return typed?.includes("\n") ? value.trim() : value;
  } catch {
    return typed;
  }
}

/** A field's value as text, so `1.10` stays `1.10`. One that its format refuses, like `title: A: B`, is read as typed. */
export function textOf(block: FrontMatter | undefined, key: string, longest = longestValue): string | undefined {
  const { format, fields = [] } = block ?? {};
  const isNamed = (field: FrontMatterField) => field.key === key;
  if (format === "toml") {
    const index = fields.findIndex(isNamed);
    return index < 0 ? undefined : tomlValue(sourceOf(fields.slice(index, index + 20)), longest);
  }
  const field = fields.findLast(isNamed);
  return field && yamlValue(field.source, longest);
}

const meansSomethingElse = /^(?:\d|(?:y|n|yes|no|on|off|true|false|null)$)/i;
/** What YAML or TOML forbids, or takes for a line end, and JSON leaves unescaped. */
const unprintable = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** One line that every reader of the format takes for this very text. */
export function quoted(format: Format, text: string): string {
  if (format === "yaml" && plain.test(text) && !meansSomethingElse.test(text)) return text;
  return JSON.stringify(text).replace(unprintable, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function isWellFormed(format: Format, source: string): boolean {
  try {
    if (format === "yaml") return parseDocument(source, { prettyErrors: false }).errors.length === 0;
    return !!parseToml(source, { integersAsBigInt: "asNeeded" });
  } catch {
    return false;
  }
}
