import { expect, test } from "vitest";
import { splitIntoBlocks, withDefinitions } from "./preview-blocks";

const split = (text) => splitIntoBlocks(text.split("\n"), text.length);
const prose = "A paragraph of ordinary prose.\n\n".repeat(1000);

test("a long text is cut into small blocks that add up to it", () => {
  const { blocks } = split(prose);
  expect(Math.max(...blocks.map((block) => block.length))).toBeLessThan(5000);
  expect(blocks.join("")).toBe(`${prose}\n`);
});

test("a code fence is never cut, and defines no link", () => {
  const fence = `\`\`\`\`\n\`\`\`\n[a]: /code\n${prose}\`\`\`\`\n`;
  const { blocks, definitions } = split(`${prose}${fence}\n${prose}`);
  expect(blocks.filter((block) => block.includes(fence))).toHaveLength(1);
  expect(definitions.size).toBe(0);
});

test("a block gets the first definition of each label that it uses", () => {
  const parts = split(`See [the  Guide].\n\n${prose}[The guide]: /first\n[the guide]: /second\n[other]: /other\n`);
  expect(withDefinitions(parts.blocks[0], parts)).toBe(`[The guide]: /first\n\n${parts.blocks[0]}`);
});
