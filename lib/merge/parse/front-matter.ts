import { createNode, type Node } from "../tree";
import type { Version } from "../types";

const FIELD_NAME = { yaml: /^\s*([^\s#-][^:]{0,99}):\s/, toml: /^\s*(\[[^[\]]{1,99}\]|[^\s#=]{1,99}(?= ?=))/ };
const DEEPEST = 16;

/** Each line is a field, under the last one that is indented less, or under its TOML table. */
export function parseFields(lines: string[], format: "yaml" | "toml", version: Version): Node[] {
  const fields: Node[] = [];
  const open: { depth: number; node: Node }[] = [];
  for (const text of lines) {
    const isTable = format === "toml" && text.startsWith("[");
    const indent = text.search(/[^ \t]/);
    // A YAML list, and the bracket that closes an array, may stand at the indentation of their field.
    const depth = isTable ? -1 : text.trim() ? indent + (/[-\]}]/.test(text.charAt(indent)) ? 0.5 : 0) : Infinity;
    while (open.length > DEEPEST || (open.at(-1)?.depth ?? -2) >= depth) open.pop();
    const node = createNode("field", version, {
      text,
      name: FIELD_NAME[format].exec(text)?.[1],
      level: isTable ? 1 : 0,
    });
    (open.at(-1)?.node.children ?? fields).push(node);
    open.push({ depth, node });
  }
  return fields;
}
