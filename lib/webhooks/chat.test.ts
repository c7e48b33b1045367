import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { webhookEventNames } from "@/lib/contract/webhook-events";
import { chatSummary, chatText } from "./chat";

const url = "https://docs.example.com/read/documents/1";
const plain = { title: "Plan", path: "Plan", previous_path: null, author: "Ada", typists: [], url };
const payload = (data) => ({ type: "item.edited", data: { ...plain, ...data } });

const everywhere = (text) =>
  payload({
    ...Object.fromEntries(["title", "path", "previous_path", "token_name", "message"].map((name) => [name, text])),
    typists: Array(9).fill(text),
  });

const reviewed = (type, text) => ({
  type,
  data: {
    ...everywhere(text).data,
    typists: [],
    author: text,
    comment: { text },
    suggestion: { author: text, token_name: text, partly: true },
    notified: ["mention", "review-request"].flatMap((kind) => Array(9).fill({ name: text, kind })),
  },
});

test("says who did what, why and where", () => {
  expect(chatText(payload({ token_name: "CI", message: "Fix a\ntypo" }))).toBe(
    `\`Ada\` via \`CI\` edited \`Plan\` at \`Plan\`\n\`Fix a typo\`\n${url}`,
  );
  expect(chatText(payload({ typists: ["Ada", "Bo"], previous_path: "Old" }))).toBe(
    `\`Ada\` and \`Bo\` edited \`Plan\` at \`Plan\`, which was \`Old\`\n${url}`,
  );
  expect(chatText({ ...payload({ previous_path: "Old" }), type: "item.moved" })).toBe(
    `\`Ada\` moved \`Plan\` from \`Old\` to \`Plan\`\n${url}`,
  );
});

const pieces = `<!channel> <@U123> <@&1> <#C1> @ here everyone #general ~town &lt; &#64; <https://a.example|b> [a](b)
  ![a](b) https://a.example www.example.com ada@example.com mailto:a \` \`\`\` \\ * _ | 😀`.split(/\s+/);

test("no text becomes a mention, a link or markup", () => {
  const markdown = new MarkdownIt({ linkify: true, html: true });
  const texts = fc.array(fc.constantFrom(...pieces, " ", "\n", "\u202e"), { minLength: 1, maxLength: 30 });
  const check = (parts) => {
    const text = chatText(everywhere(parts.join(""))).replace(url, "");
    expect(text).not.toMatch(/[<>]|[@#&]\w|:\/\/|\w[.:]\w|\]\(/);
    const tokens = markdown.parseInline(text, {})[0].children;
    const outsideCode = tokens.filter(({ type }) => type !== "code_inline").map(({ content }) => content);
    expect(outsideCode.join("").replace(/\s/g, "")).toBe(",,,,and4moreviaeditedat,whichwas");
  };
  fc.assert(fc.property(texts, check), { seed: 1, numRuns: 300 });
});

test.each(webhookEventNames)("nor does a comment or a name in %s, and it fits Discord", (type) => {
  const long = reviewed(type, pieces.join(" ").repeat(20));
  for (const text of [chatText(long), chatSummary(Array(5).fill(long), 10_000, url)]) {
    expect(text.replace(url, "")).not.toMatch(/[<>]|[@#&]\w|:\/\/|\w[.:]\w|\]\(/);
    expect(text.length).toBeLessThan(1900);
  }
});

test.each(["@a", "😀"])("a message full of %s fits Discord", (piece) => {
  const long = everywhere(`x${piece.repeat(1000)}`);
  for (const text of [chatText(long), chatSummary(Array(5).fill(long), 10_000, url)]) {
    expect(text.length).toBeLessThan(1700);
    expect(text.isWellFormed()).toBe(true);
  }
});
