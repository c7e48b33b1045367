import { expect, test } from "vitest";
import { mergeItem } from "@/lib/merge";
import { textWithoutSitting } from "./sittings";

/** Version 1, then a sitting to the last version. A body in a list is a program's. */
function without(...versions) {
  const entries = versions.flatMap((body, index) => (index === 0 || Array.isArray(body) ? { version: index + 1 } : []));
  const source = {
    entriesBelow: () => entries.reverse(),
    text: async (version) => ({ title: "Notes", body: [versions[version - 1]].flat()[0] }),
    merge: async (sides) => mergeItem(sides),
  };
  return textWithoutSitting(source, 2, versions.length).then(({ body }) => body);
}

test("keeps the writes in between, and nothing that was typed", async () => {
  const [start, typed] = ["# Notes\n\nOpen\n\n# Log\n\n- a\n", "# Notes\n\nOpen now\n\n# Log\n\n- a\n"];
  const body = await without(
    start,
    typed,
    [`${typed}- b\n`],
    [`${typed}- b\n- c\n`],
    `${typed}- b\n- c\n- typed\n`,
    [`${typed}- b\n- c\n- typed\n- d\n`],
    `${typed}- b\n- c\n- typed\n- d\n\nBye\n`,
  );
  expect(body).toBe(`${start}- b\n- c\n- d\n`);
});

test("keeps a write that builds on the typing as it was written", async () => {
  expect(await without("Monday\n", "Fryday\n", ["Friday\n"], "Friday\n\nMore\n")).toBe("Friday\n");
});
