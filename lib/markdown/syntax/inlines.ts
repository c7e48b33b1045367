import type { MarkdownIt, StateInline } from "markdown-it";
import { bareAddress, plainText } from "./autolinks";

type Rule = (state: StateInline, silent: boolean) => boolean;

function matchHere(pattern: RegExp, state: StateInline) {
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  return match && pattern.lastIndex <= state.posMax ? match : undefined;
}

function take(state: StateInline, silent: boolean, { 0: whole }: RegExpExecArray, type: string, content: string) {
  if (!silent) Object.assign(state.push(type, "", 0), { content, markup: whole });
  state.pos += whole.length;
  return true;
}

/** A space inside the brackets is a shell's test, and `(` after them makes an ordinary link. */
export const wikiPattern = /(!?)\[\[(?! .{0,1000}? \]\])([^[\]\n]{1,1000})\]\](?!\([^\s()]*[./][^\s()]*\))/y;

const wikiLink: Rule = (state, silent) => {
  const match = matchHere(wikiPattern, state);
  if (!match) return false;
  const [, embed, content = ""] = match;
  // Inside another link's label, and where the text defines the label, CommonMark's reading holds.
  if (!embed && (silent || state.linkLevel > 0)) return false;
  if (!/^[\s#]*[^\s#|]/.test(content) || state.env.references?.[state.md.utils.normalizeReference(content)])
    return false;
  return take(state, silent, match, embed ? "wiki_embed" : "wiki_link", content);
};

const formula = String.raw`((?:[^$\x60\\]|\\[\s\S]){1,5000})`;
const price = String.raw`[\d.,]+\w?[,.;]?\s+[a-z]{2}|[\d.,]+[\u3000-\u9fff\uff00-\uffef]`;

/** The marks stand apart from words and digits, and single ones hug the formula, so prices and shell variables stay text. */
export const mathPattern = new RegExp(
  [
    String.raw`\$\x60([^\x60]+)\x60\$`,
    String.raw`(?<!\$)\$\$${formula}\$\$(?![a-z\d$])`,
    String.raw`(?<![a-z\d$])\$(?![\s)/]|${price})${formula}(?<![\s(/"=])\$(?![a-z\d({$])`,
  ].join("|"),
  "iy",
);

const math: Rule = (state, silent) => {
  const match = matchHere(mathPattern, state);
  if (!match) return false;
  const [, quoted, display, inline] = match;
  return take(state, silent, match, display ? "math_display" : "math_inline", quoted ?? display ?? inline ?? "");
};

const notePattern = /\[\^([^\s[\]]{1,200})\]/y;

const noteReference: Rule = (state, silent) => {
  const match = silent ? undefined : matchHere(notePattern, state);
  const label = match?.[1]?.toLowerCase() ?? "";
  return !!match && (state.env.notes as Set<string>).has(label) && take(state, silent, match, "note_reference", label);
};

/** Obsidian's `^[a note]`. It takes a space, so that a pattern such as `^[a-z]` stays text. */
const inlineNotePattern = /\^\[(?=[^\s\]]{1,100} )/y;

const inlineNote: Rule = (state, silent) => {
  if (silent || state.linkLevel > 0 || !matchHere(inlineNotePattern, state)) return false;
  const [end, max] = [state.md.helpers.parseLinkLabel(state, state.pos + 1), state.posMax];
  if (end < 0 || /[([*+]/.test(state.src.charAt(end + 1))) return false;
  state.push("note_open", "p", 1);
  [state.pos, state.posMax] = [state.pos + 2, end];
  state.md.inline.tokenize(state);
  state.push("note_close", "p", -1);
  [state.pos, state.posMax] = [end + 1, max];
  return true;
};

const blockIdPattern = /(?<!\S)\^([a-z\d-]+)$/iy;

/** Obsidian's `^id` at the end of a block, which `[[page#^id]]` points at. */
const blockId: Rule = (state, silent) => {
  const match = matchHere(blockIdPattern, state);
  return !!match && take(state, silent, match, "block_id", match[0]);
};

const pairedTags: Record<string, string> = { "~": "del", "~~": "del", "==": "mark" };

const pairedMark: Rule = (state, silent) => {
  const character = state.src[state.pos];
  if (silent || (character !== "~" && character !== "=")) return false;
  const { length, can_open, can_close } = state.scanDelims(state.pos, character === "~");
  const run = state.src.slice(state.pos, state.pos + length);
  state.pos += length;
  if (!pairedTags[run]) {
    state.pending += run;
    return true;
  }
  state.push("text", "", 0).content = run;
  // Runs of one and of two have markers of their own, so that each closes only its like.
  const marker = run.charCodeAt(0) * length;
  state.delimiters.push({
    marker,
    length: 0,
    token: state.tokens.length - 1,
    end: -1,
    open: can_open,
    close: can_close,
  });
  return true;
};

function pairMarks(state: StateInline) {
  for (const delimiters of [state.delimiters, ...state.tokens_meta.map((meta) => meta?.delimiters ?? [])]) {
    for (const { token, end } of delimiters) {
      const [opener, closer] = [state.tokens[token], state.tokens[delimiters[end]?.token ?? -1]];
      const tag = opener && pairedTags[opener.content];
      if (!tag || !closer) continue;
      Object.assign(opener, { type: `${tag}_open`, tag, nesting: 1, content: "" });
      Object.assign(closer, { type: `${tag}_close`, tag, nesting: -1, content: "" });
    }
  }
}

/** Saves trying a pattern wherever it cannot start. */
const at =
  (characters: string, rule: Rule): Rule =>
  (state, silent) =>
    characters.includes(state.src.charAt(state.pos)) && rule(state, silent);

export function inlineRules({ inline: { ruler, ruler2 } }: MarkdownIt) {
  ruler.at("text", plainText);
  ruler.at("linkify", at("hHwW", bareAddress));
  ruler.at("strikethrough", pairedMark);
  ruler2.at("strikethrough", pairMarks);
  ruler.before("link", "wiki_link", at("![", wikiLink));
  ruler.after("escape", "math", at("$", math));
  ruler.at("footnote_ref", at("[", noteReference));
  ruler.at("footnote_inline", at("^", inlineNote));
  ruler.push("block_id", at("^", blockId));
}
