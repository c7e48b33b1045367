import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";
import { findFrontMatter } from "./front-matter";
import { toLineFeeds } from "./line-ends";

/** Numbers and dates are text, so in YAML `1.10` stays `1.10`. */
export type FieldValue = string | FieldValue[] | { [key: string]: FieldValue };

export interface Field {
  key: string;
  value: FieldValue;
}

const longestBlock = 64 * 1024;
const deepest = 8;

function plainValue(value: unknown, depth = 0): FieldValue {
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== "object" || !value) return `${value ?? ""}`.trim();
  if (depth > deepest) return "…";
  if (Array.isArray(value)) return value.map((part) => plainValue(part, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plainValue(part, depth + 1)]));
}

function parsed(source: string, format: "yaml" | "toml"): Field[] | undefined {
  try {
    const yaml =
      format === "yaml" && parseDocument(source, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
    if (yaml && yaml.errors.length > 0) return undefined;
    // An alias could repeat, or hold, what it is in.
    const fields: unknown = yaml ? yaml.toJS({ maxAliasCount: 0 }) : parseToml(source);
    if (typeof fields !== "object" || !fields || Array.isArray(fields)) return undefined;
    return Object.entries(fields).map(([key, value]) => ({ key, value: plainValue(value) }));
  } catch {
    return undefined;
  }
}

/** One mistyped field, like `title: Plan: Q3`, is read as typed, and does not hide the others. */
function oneByOne(source: string, format: "yaml" | "toml"): Field[] {
  const parts = source.split(format === "yaml" ? /\n(?=[^\s#-])/ : /\n(?=[^\s#\]])/, 500);
  const firstTable = format === "toml" ? parts.findIndex((part) => part.startsWith("[")) : -1;
  return parts.slice(0, firstTable < 0 ? undefined : firstTable).flatMap((part) => {
    const [, key, value = ""] = /^([^:=#\n]{1,100})[:=](.*)/s.exec(part) ?? [];
    return parsed(part, format) ?? (key ? [{ key: key.trim(), value: value.trim() }] : []);
  });
}

/** The fields of the YAML or TOML front matter that opens a text, in order. Only its first 64 KiB are read. */
export function fieldsOf(text: string): Field[] {
  const block = findFrontMatter(text);
  if (!block) return [];
  const source = toLineFeeds(text.slice(block.start, Math.min(block.end, block.start + longestBlock)));
  return parsed(source, block.format) ?? oneByOne(source, block.format);
}
