import type { StateInline } from "markdown-it";

const cjk = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`;
const addressStart = String.raw`(?<![a-z\d])(?:https?:\/\/|www\.)`;

/** Every character at which some rule may match, and the start of an address. */
const special = new RegExp(String.raw`[\n!$&*<=[\\\]^_\x60~]|${addressStart}`, "gi");

/** Takes the place of markdown-it's rule, which would run over the start of an address. */
export function plainText(state: StateInline, silent: boolean): boolean {
  special.lastIndex = state.pos;
  const end = Math.min(special.exec(state.src)?.index ?? Infinity, state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

const host = new RegExp(String.raw`${addressStart}(?![${cjk}])[\p{L}\p{N}[]`, "iuy");

/**
 * Chinese and Japanese put no space after an address. Their letters belong to it only where they open a part of it, as
 * in `/wiki/東京`, and not if the first is hiragana, in which particles are written.
 */
const addressEnd = new RegExp(
  String.raw`[\s<\u3000-\u3004\u3008-\u303f\uff01-\uff65“”…]|(?<![/=#?&_(:+\-${cjk}])[${cjk}]|(?<![${cjk}])\p{sc=Hiragana}|$`,
  "gu",
);

const openers: Record<string, string> = { ")": "(", "]": "[" };

/** As GitHub does: without closing punctuation, a bracket that it did not open, or an entity. */
function trimmed(address: string): string {
  const count = (character: string) => address.split(character).length;
  const unopened: Record<string, number> = {};
  let end = address.length;
  for (;;) {
    const last = address.charAt(end - 1);
    const opener = openers[last];
    if (opener) {
      unopened[last] ??= count(last) - count(opener);
      if (unopened[last]-- <= 0) break;
    } else if (!/[?!.,:;*_~'"]/.test(last)) break;
    const entity = last === ";" && /&[a-z\d]+;$/i.exec(address.slice(Math.max(0, end - 32), end));
    end -= entity ? entity[0].length : 1;
  }
  return address.slice(0, end);
}

export function bareAddress(state: StateInline, silent: boolean): boolean {
  host.lastIndex = addressEnd.lastIndex = state.pos;
  if (silent || state.linkLevel > 0 || !host.test(state.src)) return false;
  const address = trimmed(state.src.slice(state.pos, Math.min(addressEnd.exec(state.src)?.index ?? 0, state.posMax)));
  const token = state.push("link_open", "a", 1);
  token.attrs = [["href", /^www/i.test(address) ? `http://${address}` : address]];
  token.info = "auto";
  state.push("text", "", 0).content = address;
  state.push("link_close", "a", -1);
  state.pos += address.length;
  return true;
}

/** For `split`. `git@host.org:repo` and `module@v1.2` are not addresses. */
export const emailAddress = /(?<![\w.+/-])([\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,9}[a-z]{2,24})(?![\w@-]|\.\w|:\w)/i;
