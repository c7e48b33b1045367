import { expect, test } from "vitest";
import { fieldsOf } from "./fields";

test.each([
  [
    "---\r\nversion: 1.10\r\ntags:\r\n- a\r\nby: {name: Ann}\r\n---\r\n",
    { version: "1.10", tags: ["a"], by: { name: "Ann" } },
  ],
  [
    '+++\n# note\ntitle = "Plan"\ndate = 2020-01-02\n[extra]\ndraft = true\n+++\n',
    { title: "Plan", date: "2020-01-02", extra: { draft: "true" } },
  ],
  ["---\ntitle: Plan: Q3\ntags: [a, b]\n---\n", { title: "Plan: Q3", tags: ["a", "b"] }],
  ["---\na: &a [b]\nc: [*a, *a]\n---\n", { a: ["b"], c: "[*a, *a]" }],
  ["No front matter", {}],
])("the fields of %j", (text, fields) => {
  expect(Object.fromEntries(fieldsOf(text).map(({ key, value }) => [key, value]))).toEqual(fields);
});
