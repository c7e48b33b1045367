import { limits } from "@/lib/contract/limits";
import { Refusal } from "@/lib/contract/refusal";

const decoder = new TextDecoder("utf-8", { fatal: true });

const unreadable = (message: string) =>
  new Refusal("invalid-request", `The request body ${message}.`, { members: { errors: [{ field: "", message }] } });

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** JSON.parse reads this as Infinity, which no schema takes. */
const refusedNumber = "1e999";

/**
 * Checks depth and size before anything is built. An integer must be written as one, but JSON.parse reads `1.0` as 1,
 * so such a number is replaced. Parsers that keep the source text are some forty times slower on a long body.
 */
function screen(text: string, mostTokens: number): string {
  const tokens = /["[\]{},]|(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/g;
  let [screened, copied, depth, count] = ["", 0, 0, 0];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token, fraction, exponent] = match;
    if (token === '"') tokens.lastIndex = endOfString(text, match.index);
    else if (token === "]" || token === "}") depth--;
    else if (token === "[" || token === "{") depth++;
    else if ((fraction || exponent) && Number.isInteger(Number(token))) {
      screened += text.slice(copied, match.index) + refusedNumber;
      copied = tokens.lastIndex;
    }
    if (depth > limits.requestDepth) throw unreadable(`is nested more than ${limits.requestDepth} levels deep`);
    if (++count > mostTokens) throw new Refusal("too-large", "The request holds too many JSON values.");
  }
  return screened + text.slice(copied);
}

function decode(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw unreadable("is not valid UTF-8; save or send it as UTF-8");
  }
}

function parse(bytes: Uint8Array, screened: (text: string) => string): unknown {
  if (bytes.length === 0) throw unreadable("is empty; send a JSON object");
  const text = screened(decode(bytes));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unreadable(`is not valid JSON (${(error as Error).message.toWellFormed()}); check its quoting`);
  }
}

export const parseJson = (bytes: Uint8Array) => parse(bytes, (text) => screen(text, limits.requestTokens));

/** For MCP, in which `1.0` is 1. */
export const parseAnyJson = (bytes: Uint8Array) =>
  parse(bytes, (text) => {
    screen(text, limits.mcpTokens);
    return text;
  });
