import { markdownLanguage } from "@codemirror/lang-markdown";
import { Language } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { InlineContext, MarkdownConfig, MarkdownParser } from "@lezer/markdown";
import { mathPattern, wikiPattern } from "@/lib/markdown/syntax/inlines";
import { LongTextParser } from "./long-text-parser";

function take(context: InlineContext, name: string, pattern: RegExp, from: number) {
  pattern.lastIndex = from - context.offset;
  const match = pattern.exec(context.text);
  return match ? context.addElement(context.elt(name, from, from + match[0].length)) : -1;
}

const highlight = { resolve: "Highlight", mark: "HighlightMark" };

const dialect: MarkdownConfig = {
  remove: ["Superscript", "Emoji"],
  defineNodes: [
    "WikiLink",
    "Highlight",
    { name: "HighlightMark", style: tags.processingInstruction },
    { name: "Math", style: tags.monospace },
  ],
  parseInline: [
    {
      name: "WikiLink",
      before: "Link",
      parse: (context, next, at) =>
        "![".includes(String.fromCharCode(next)) ? take(context, "WikiLink", wikiPattern, at) : -1,
    },
    {
      name: "Math",
      parse: (context, next, at) => (String.fromCharCode(next) === "$" ? take(context, "Math", mathPattern, at) : -1),
    },
    {
      name: "Highlight",
      parse(context, next, at) {
        if (String.fromCharCode(next) !== "=" || context.slice(at, at + 2) !== "==") return -1;
        const before = at > context.offset ? context.slice(at - 1, at) : "";
        const after = context.slice(at + 2, at + 3);
        if (before === "=" || after === "=") return -1;
        return context.addDelimiter(highlight, at, at + 2, /\S/.test(after), /\S/.test(before));
      },
    },
  ],
  parseBlock: [
    // An item that has no text yet would make a heading of the line above it, until the next key.
    { name: "EmptyItem", endLeaf: (_, line) => /^(?:[-*+]|1[.)]) +$/.test(line.text.slice(line.pos)) },
  ],
};

/** CodeMirror's Markdown with the renderer's additions. Its `markdown()` would bring parsers for HTML, CSS and scripts. */
export const markdownDialect = new Language(
  markdownLanguage.data,
  new LongTextParser((markdownLanguage.parser as MarkdownParser).configure(dialect)),
  [],
  "markdown",
);
