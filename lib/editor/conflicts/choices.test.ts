import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { docOf } from "@/lib/live/text/doc";
import { keepBoth } from "@/lib/merge";
import { FakeServer, memorySlot, openSession } from "../session/testing/fake-server";
import { keepsSide, resolvedText, rewritten, switchedTo, wordingOf } from "./choices";
import { review } from "./review";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const titled = (body) => ({ title: "T", body });

/** What is saved once the overlap of two other days for Monday is given `choose(overlap, mineOnSunday)`. */
function savedBody(body, choose) {
  const [base, mine, theirs] = ["Monday", "Tuesday", "Friday"].map((day) => titled(body.replace("Monday", day)));
  const merge = review({ base, mine, theirs });
  expect(merge.overlaps).toHaveLength(1);
  const [overlap] = merge.overlaps;
  const choice = choose(overlap, overlap.conflict.mine.trim().replace("Tuesday", "Sunday"));
  return resolvedText(merge, { [overlap.key]: choice }).body;
}

test.each([
  ["before a paragraph", "One.\n\nMeet on Monday.\n\nThree.\n"],
  ["before a rule", "One.\n\nMeet on Monday.\n\n---\n"],
  ["after a sentence", "One is here. Meet on Monday.\n\nThree.\n"],
  ["at the end", "One.\n\nMeet on Monday.\n"],
])("retyped wording keeps its place %s", (_, body) => {
  expect(savedBody(body, (overlap, typed) => rewritten(typed, overlap))).toBe(body.replace("Monday", "Sunday"));
});

test("wording that is emptied leaves its neighbours apart", () => {
  const body = savedBody("One is here. Meet on Monday.\n\nThree.\n", (overlap) => rewritten("", overlap));
  expect(body).toMatch(/^One is here\.[^\n]*\n\nThree\.\n$/);
  expect(body).not.toContain("day");
});

test.each(["", "\n", "\n\n"])("wording from a draft of version 0.1 that ends in %j keeps its place", (end) => {
  const body = savedBody("Meet on Monday.\n\nNext.\n", (_, typed) => ({ keep: "written", text: typed + end }));
  expect(body).toBe("Meet on Sunday.\n\nNext.\n");
});

const blocks = ["Meet on @.", "Plans are due. Bring @ too.", "# About @", "- one\n- @\n  - two", "@", "> Say @", "---"];
const word = fc.constantFrom("Monday", "red wine", "今天", "😀", "it. Then more", "a\n\nb", "");
const documents = fc
  .tuple(fc.array(fc.tuple(fc.constantFrom(...blocks), word, word), { minLength: 1, maxLength: 5 }), fc.boolean())
  .map(([parts, endsLine]) =>
    [() => "Friday", (part) => part[1], (part) => part[2]].map(
      (pick) => parts.map((part) => part[0].replace("@", pick(part))).join("\n\n") + (endsLine ? "\n" : ""),
    ),
  );
/** A button of the card, or text that replaces all of Your wording. */
const step = fc.oneof(
  fc.record({ press: fc.constantFrom("mine", "theirs", "both", "written") }),
  fc.record({ type: fc.constantFrom("Ours.", "x", "two\nlines", " padded ", "end\n\n") }),
);
const stepsPerOverlap = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 10, maxLength: 10 });

/** Works one card, and returns its choice with the text that a person would expect from what they saw. */
function workCard(overlap, steps, textOf) {
  let [choice, frame, typed] = [];
  for (const { press = "written", type } of steps) {
    if (press === "written" && typed === undefined && choice?.keep !== "written") {
      const start = [choice?.keep, "both"].map((keep) => keep && textOf({ keep })).find((text) => text?.trim()) ?? "";
      choice = switchedTo(press, overlap, choice);
      const shown = wordingOf(overlap, choice).text;
      expect(shown.trim()).toBe(start.trim());
      expect(shown).not.toMatch(/^\n|\s$/);
      frame = { start, shown };
    } else choice = switchedTo(press, overlap, choice);
    if (type !== undefined) [choice, typed] = [rewritten(type, overlap, choice), type];
  }
  if (choice.keep !== "written") return { choice, expected: textOf({ keep: choice.keep }) };
  expect(wordingOf(overlap, choice).text).toBe(typed ?? frame.shown);
  return { choice, expected: frame.start.replace(frame.shown, () => typed ?? frame.shown) };
}

test("for any overlaps and choices, the saved text is the text shown", async () => {
  const kept = (spans) => spans.map(({ kind, text }) => (kind === "removed" ? "" : text)).join("");
  let written = 0;
  const property = fc.asyncProperty(documents, stepsPerOverlap, async ([base, mine, theirs], steps) => {
    fc.pre(mine !== base);
    const server = new FakeServer(titled(base));
    const session = openSession({
      fetch: async (...call) => server.handle(...call),
      slot: memorySlot(),
      item: server.item,
    });
    session.edit({ doc: docOf(mine) });
    server.write({ body: theirs });
    session.save();
    await vi.advanceTimersByTimeAsync(100);
    const { body, overlaps } = session.getState().conflict.review;
    fc.pre(overlaps.every(({ conflict }) => (conflict.mine + conflict.theirs).trim()));
    const shown = body.map((passage, index) => {
      if (passage.kind !== "overlap") return passage.text ?? kept(passage.spans);
      const textOf = ({ keep }) => passage.conflict[keep] ?? keepBoth(passage.conflict, "body");
      const { choice, expected } = workCard(passage, steps[overlaps.indexOf(passage) % steps.length], textOf);
      if (choice.keep === "written") written++;
      session.choose({ [passage.key]: choice });
      return (passage.before === body[index - 1]?.after ? "" : kept(passage.before)) + expected + kept(passage.after);
    });
    session.saveMerged();
    await vi.advanceTimersByTimeAsync(100);
    expect([server.item.body, session.doc.toString()]).toEqual([shown.join(""), shown.join("")]);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
  expect(written).toBeGreaterThan(100);
});

test.each([
  ["two wordings", "Meet on Monday.\n", "Meet on Friday.\n", "Meet on Sunday.\n", ["mine", "theirs"]],
  ["a deletion and an edit", "Hi.\n\nMeet on Monday.\n", "Hi.\n", "Hi.\n\nMeet on Sunday.\n", ["theirs"]],
])("Keep both, for %s, is said to keep only the sides that it does", (_, base, mine, theirs, kept) => {
  const [overlap] = review({ base: titled(base), mine: titled(mine), theirs: titled(theirs) }).overlaps;
  expect(["mine", "theirs"].filter((side) => keepsSide(overlap, { keep: "both" }, side))).toEqual(kept);
});
