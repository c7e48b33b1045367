import type { Env } from "markdown-it";
import { type InlineToken, inlineTokens } from "../syntax/dialect";
import type { Locate } from "../tree/places";
import type { RawHtml } from "../tree/raw-html";
import { type Glyph, GlyphWriter, objectMark } from "./glyphs";

/** A footnote that a text refers to: its label, or the glyphs of one that is written in place. */
export type NoteUse = string | Glyph[];

/** The parser makes a link's token once it is past the opening bracket. */
const lead = ({ type, info }: InlineToken) => (type === "link_open" && info !== "auto" ? 1 : 0);

/**
 * Where each token starts. Plain text has no place of its own, but it ends where the next token starts, or a few marks
 * from there, so it is looked for backwards. A link's address, which may hold the same words, is never passed over.
 */
function startsOf(tokens: InlineToken[], content: string): number[] {
  const starts: number[] = [];
  let next = content.length;
  for (let nth = tokens.length - 1; nth >= 0; nth--) {
    const token = tokens[nth] as InlineToken;
    if (token.type !== "text") next = token.pos - lead(token);
    else if (tokens[nth - 1]?.info === "auto" && tokens[nth - 1]?.nesting === 1) {
      next = content.indexOf(token.content, next);
    } else {
      // Marks that paired with nothing are text, though the token of those beside them starts with them.
      while (/[*_]/.test(content.charAt(next)) && token.content.endsWith(content.charAt(next))) next++;
      const found = content.lastIndexOf(token.content, next - token.content.length);
      if (found >= 0) next = found;
    }
    starts[nth] = next;
  }
  return starts;
}

function writeWikiLink(writer: GlyphWriter, { content }: InlineToken, start: number) {
  const bar = content.indexOf("|");
  const hasLabel = bar >= 0 && content.slice(bar + 1).trim() !== "";
  const [from, to] = hasLabel ? [bar + 1, content.length] : [0, bar < 0 ? content.length : bar];
  for (let at = from; at < to; at++) {
    const unit = content.charAt(at);
    writer.whole(unit === "#" && !hasLabel ? (at > 0 ? "›" : "") : unit, start + 2 + at, start + 3 + at);
  }
}

/** The glyphs of a paragraph, a heading or a cell, and the footnotes that it refers to. */
export function inlineGlyphs(content: string, locate: Locate, env: Env, html: RawHtml) {
  const tokens = inlineTokens(content, env);
  const starts = startsOf(tokens, content);
  const writers = [new GlyphWriter(content, locate)];
  const notes: NoteUse[] = [];
  tokens.forEach((token, nth) => {
    const { type, markup } = token;
    const [writer, from] = [writers.at(-1) as GlyphWriter, starts[nth] as number];
    const to = from + token.content.length;
    if (type === "text" || type === "block_id") writer.verbatim(from, to);
    else if (type === "text_special") writer.whole(token.content, from, from + markup.length);
    else if (type === "code_inline") {
      const start = from + markup.length;
      const padding = content.slice(start).search(/\S/) - token.content.search(/\S/);
      if (token.content.trim()) writer.verbatim(start + padding, start + padding + token.content.length);
    } else if (type === "html_inline") {
      if (html.inline(token.content, locate).type === "text") writer.verbatim(from, to);
      else writer.html(from, to);
    } else if (type === "image") writer.whole(objectMark, from, Math.max(starts[nth + 1] ?? content.length, from + 1));
    else if (type === "wiki_link") writeWikiLink(writer, token, from);
    else if (type === "wiki_embed" || type.startsWith("math_")) writer.whole(objectMark, from, from + markup.length);
    else if (type === "note_reference") notes.push(token.content);
    else if (type === "note_open") writers.push(new GlyphWriter(content, locate));
    else if (type === "note_close") notes.push((writers.pop() as GlyphWriter).glyphs);
  });
  return { glyphs: (writers[0] as GlyphWriter).glyphs, notes };
}
