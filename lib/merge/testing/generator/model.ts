import MarkdownIt, { type Token } from "markdown-it";

// The generator's own idea of a document. It shares no code with the merge.

export type Kind = "document" | "section" | "paragraph" | "list" | "item" | "table" | "row" | "code" | "line" | "other";

export interface Part {
  id: number;
  kind: Kind;
  /** Words with the space after them, or cells. An edit changes one of them, so two edits combine by position. */
  words: string[];
  /** A heading's hashes, a list's bullet, or an item's tick. */
  mark: string;
  children: Part[];
}

let lastId = 0;
export function part(kind: Kind, text: string | string[] = [], children: Part[] = [], mark = ""): Part {
  const words = typeof text === "string" ? (text.match(/\s*\S+\s*/g) ?? []) : text;
  return { id: ++lastId, kind, words, mark, children };
}

export const clone = (old: Part): Part => ({ ...old, words: [...old.words], children: old.children.map(clone) });
export const copy = (old: Part): Part => part(old.kind, [...old.words], old.children.map(copy), old.mark);
export const all = (root: Part): Part[] => [root, ...root.children.flatMap(all)];
export const textOf = ({ kind, words }: Part) => words.join(kind === "row" || kind === "table" ? " | " : "");

export function write(node: Part): string {
  const text = textOf(node);
  const children = node.children.map(write);
  switch (node.kind) {
    case "document":
      return children.join("\n");
    case "section":
      return [`${node.mark} ${text}\n`, ...children].join("\n");
    case "list":
      return children
        .map((item, index) => {
          const bullet = node.mark === "1." ? `${index + 1}. ` : `${node.mark} `;
          return bullet + item.replace(/\n(?=.)/g, `\n${" ".repeat(bullet.length)}`);
        })
        .join("");
    case "item":
      return `${node.mark}${text}\n${children.join("")}`;
    case "table":
      return `| ${text} |\n|${"---|".repeat(node.words.length)}\n${children.join("")}`;
    case "row":
      return `| ${text} |\n`;
    case "code":
      return `\`\`\`${text}\n${children.join("")}\`\`\`\n`;
    default:
      return `${text}\n`;
  }
}

const markdown = new MarkdownIt({ html: true });
markdown.core.ruler.enableOnly(["normalize", "block"]);

/** Reads Markdown into parts. What the generator has no part for is kept whole, or left out of a list item. */
export function read(text: string): Part {
  const lines = text.split(/\r?\n/);
  const tokens = markdown.parse(text, {});
  let at = 0;
  const source = ({ map }: Token) =>
    lines
      .slice(...(map ?? [0, 0]))
      .join("\n")
      .trimEnd();
  const until = (level: number): Part[] => {
    const parts: Part[] = [];
    for (let token = tokens[at++]; token && token.level >= level; token = tokens[at++]) {
      const inner = token.nesting > 0 ? until(token.level + 1) : [];
      const [first, ...rest] = inner;
      const content = first ? textOf(first) : "";
      const type = token.type.replace("_open", "");
      if (type === "inline") parts.push(part("other", [token.content]));
      else if (type === "paragraph") parts.push(part("paragraph", content.replace(/\n\s+/g, "\n")));
      else if (type === "heading") parts.push(part("section", content, [], "#".repeat(Number(token.tag[1]))));
      else if (type.endsWith("_list"))
        parts.push(part("list", [], inner, type === "bullet_list" ? token.markup : "1."));
      else if (type === "list_item") {
        const [tick = ""] = /^\[[ x]\] /.exec(content) ?? [];
        parts.push(part("item", content.slice(tick.length), rest, tick));
      } else if (type === "td" || type === "th") parts.push(part("other", [content.replaceAll("|", "\\|")]));
      else if (type === "tr") parts.push(part("row", inner.map(textOf)));
      else if (type === "thead" || type === "tbody") parts.push(...inner);
      else if (type === "table") parts.push(part("table", first?.words, rest));
      else if (type === "fence") {
        const code = token.content.split("\n").slice(0, -1);
        parts.push(
          part(
            "code",
            token.info,
            code.map((line) => part("line", line)),
          ),
        );
      } else parts.push(part("other", [source(token)]));
    }
    return parts;
  };
  const open = [part("document")];
  for (const block of until(0)) {
    while (block.kind === "section" && (open.at(-1)?.mark.length ?? 0) >= block.mark.length) open.pop();
    open.at(-1)?.children.push(block);
    if (block.kind === "section") open.push(block);
  }
  return open[0] as Part;
}

/** Whether the text of a document reads back as that document. Two lists in a row, for one, do not. */
export function isFaithful(root: Part): boolean {
  const shape = (node: Part): string => `${node.kind}${node.mark}${textOf(node)}(${node.children.map(shape)})`;
  return shape(read(write(root))) === shape(root);
}
