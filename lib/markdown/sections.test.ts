import { expect, test } from "vitest";
import { render } from "./render";
import { nodesOf, sectionsOf } from "./sections";
import { textOf } from "./tree/nodes";

const prose = "A paragraph of ordinary prose.\n\n".repeat(300);

test("sections hold the whole text, and know their ids and where they start", () => {
  const source = `# Part\n\n[a] <!-- ${prose} -->\n\n${prose}\`\`\`\n${prose}\`\`\`\n# Part\n\n${prose}[a]: https://example.com`;
  const sections = sectionsOf(source);
  expect(sections.length).toBeGreaterThan(5);
  expect(sections.flatMap(nodesOf)).toEqual(render(source));
  expect(sections.find(({ ids }) => ids.includes("part-1")).start).toBe(source.lastIndexOf("# Part"));
});

test("a very long list is cut, and goes on counting", () => {
  const lists = sectionsOf(Array.from({ length: 3000 }, (_, n) => `1. ${n + 1}\n`).join("")).flatMap(nodesOf);
  expect(lists.length).toBeGreaterThan(5);
  expect(lists.flatMap(({ children }) => children)).toHaveLength(3000);
  for (const { properties, children } of lists) expect(`${properties.start}`).toBe(textOf(children[0]));
});
