import MarkdownIt, { type Env, type StateBlock, type StateInline, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import footnotes from "markdown-it-footnote";
import { blockRules } from "./blocks";
import { inlineRules } from "./inlines";
import { spend } from "./work";

/** Enough for five mebibytes of ordinary Markdown, and few enough for the tree to fit in memory. */
const mostSteps = 4_000_000;
const stepsPerToken = 3;

/** An inline token, with the parser's place in its block's content when it was made. */
export interface InlineToken extends Token {
  pos: number;
  posMax: number;
}

const markdown = new MarkdownIt({ html: true }).use(footnotes).use(cjkFriendly).use(blockRules).use(inlineRules);
// Addresses are judged later, in one place for Markdown and HTML alike.
markdown.validateLink = () => true;
markdown.normalizeLink = (url) => url;

markdown.block.State = class extends markdown.block.State {
  override push(...token: Parameters<StateBlock["push"]>) {
    spend(this.env, stepsPerToken);
    return super.push(...token);
  }
};
markdown.inline.State = class extends markdown.inline.State {
  override push(...made: Parameters<StateInline["push"]>) {
    spend(this.env, stepsPerToken);
    const token = super.push(...made) as InlineToken;
    token.pos = this.pos;
    token.posMax = this.posMax;
    return token;
  }
};

export const { unescapeAll } = markdown.utils;
export const { parseLinkDestination } = markdown.helpers;

/** The blocks of a text whose lines end in line feeds. Throws `TooMuchWork`, as `inlineTokens` does. */
export function blockTokens(text: string): { tokens: Token[]; env: Env } {
  const tokens: Token[] = [];
  const notes = new Set<string>();
  const env = {
    work: { left: Math.min(mostSteps, 500_000 + 20 * text.length) },
    referenceBudget: Math.max(100_000, text.length),
    notes,
  };
  markdown.block.parse(text, markdown, env, tokens);
  for (const { type, meta } of tokens)
    if (type === "footnote_reference_open") notes.add(`${meta?.label}`.toLowerCase());
  return { tokens, env };
}

export function inlineTokens(content: string, env: Env): InlineToken[] {
  const tokens: InlineToken[] = [];
  markdown.inline.parse(content, markdown, env, tokens);
  return tokens;
}
