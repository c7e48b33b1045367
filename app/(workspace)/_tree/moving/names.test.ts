import { expect, test } from "vitest";
import { pathFromName } from "./names";

test.each([
  ["file", "x.svg", "Floor plan", "Floor plan.svg"],
  ["file", "x.svg", "Plan v1.2", "Plan v1.2.svg"],
  ["file", "x.jpeg", "y.jpg", "y.jpg"],
  ["file", "x.7z", "y.7Z", "y.7Z"],
  ["file", "Makefile", "Rules", "Rules"],
  ["item", "x.md", "Node.js", "Node.js.md"],
  ["folder", "v1.old", "v2", "v2"],
])("the %s %s, renamed to %s, is %s", (kind, path, typed, name) => {
  expect(pathFromName("a", typed, { kind, path: `a/${path}` })).toBe(`a/${name}`);
});
