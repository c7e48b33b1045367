import fc from "fast-check";
import { expect, test } from "vitest";
import { review } from "../conflicts/review";
import { acceptedText, changesFrom, isLeftOut, shownParts, textWithout, withChoice } from "./changes";
import { suggestedText } from "./suggested-text";

const titled = (body) => ({ title: "T", body });
const leaving = (changes, ...numbers) =>
  withChoice(
    new Set(),
    changes.all.filter(({ number }) => numbers.includes(number)),
    false,
  );

const scrap = fc.constantFrom("one ", "two ", "one. ", "Three", "\n", "\n\n", "- ", "# ", "**", "会議。", "👍🏽", " ");
const scraps = fc.array(scrap, { maxLength: 30 });
const edits = fc.array(fc.tuple(fc.nat(30), fc.nat(3), fc.array(scrap, { maxLength: 3 })), { maxLength: 6 });
const edited = (from, made) =>
  made.reduce((text, [at, count, added]) => text.toSpliced(at, count, ...added), from).join("");

test("what is saved is what is shown: today's text with the chosen changes and no others", () => {
  const picks = fc.array(fc.boolean(), { minLength: 40, maxLength: 40 });
  const property = fc.property(
    scraps,
    edits,
    edits,
    fc.constantFrom("T", "A title"),
    picks,
    (from, a, b, title, picked) => {
      const [base, mine, theirs] = [titled(from.join("")), { title, body: edited(from, a) }, titled(edited(from, b))];
      const suggested = suggestedText(review({ base, mine, theirs }));
      const changes = changesFrom(theirs, suggested);
      expect(acceptedText(changes, new Set())).toEqual(suggested);
      expect(acceptedText(changes, withChoice(new Set(), changes.all, false))).toEqual(theirs);

      const unwanted = changes.all.filter((_, index) => picked[index]);
      const leftOut = withChoice(new Set(), unwanted, false);
      expect(changes.all.filter((change) => isLeftOut(change, leftOut))).toEqual(unwanted);
      for (const field of ["title", "body"]) {
        const pieces = changes[field].flatMap((block) => block.pieces ?? { kind: "same", text: block.text });
        const shown = pieces.flatMap((piece) => shownParts(piece, leftOut));
        expect(textWithout(shown, "added")).toBe(theirs[field]);
        expect(textWithout(shown, "removed")).toBe(acceptedText(changes, leftOut)[field]);
        const marked = shown.filter(({ kind }) => kind !== "same");
        const wanted = pieces.filter(
          (piece) => piece.kind === "change" && !unwanted.some(({ number }) => number === piece.number),
        );
        expect(marked).toEqual(wanted.flatMap(({ parts }) => parts).filter(({ kind }) => kind !== "same"));
      }
    },
  );
  fc.assert(property, { seed: 17, numRuns: 200 });
});

test("the edits in one sentence are one change, so that marks stay in pairs", () => {
  const changes = changesFrom(
    titled("Meet on the next Monday. Bring the plans."),
    titled("Meet **on the next Monday**. Bring the maps."),
  );
  expect(changes.all).toHaveLength(2);
  expect(acceptedText(changes, leaving(changes, 2)).body).toBe("Meet **on the next Monday**. Bring the plans.");
});

test.each([
  ["a paragraph", "Cook it.\n\nClean up.\n\nShop.\n\nRest.\n", "Clean up.\n\nShop.\n\nRest.\n\nCook it.\n"],
  ["a sentence", "Cook it. Clean up.\n\nShop first. Rest.", "Clean up.\n\nShop first. Cook it. Rest."],
  ["a numbered step", "1. Cook\n2. Clean\n3. Shop\n4. Rest\n", "1. Clean\n2. Shop\n3. Rest\n4. Cook\n"],
  [
    "an edited sentence",
    "Ask the cook for a bowl of hot soup.\nA\nB\nC\n",
    "A\nB\nC\nAsk the chef for a bowl of hot soup.\n",
  ],
  [
    "two that swap",
    "Feed the cat.\n\nShop.\n\nRest.\n\nWalk the dog.",
    "Walk the dog.\n\nShop.\n\nRest.\n\nFeed the cat.",
  ],
  [
    "a section that is also edited",
    "# Food\nCook it well. Eat it.\n\n# A\na\n\n# B\nb\n\n# C\nc\n",
    "# A\na\n\n# B\nb\n\n# C\nc\n\n# Food\nCook it well. Serve it.\n",
  ],
])("a move is taken or left whole: %s", (_, before, after) => {
  const changes = changesFrom(titled(before), titled(after));
  expect(changes.all).toHaveLength(1);
  expect(acceptedText(changes, leaving(changes, 1)).body).toBe(before);
});

test("changes that only share a fence or a short line are no move", () => {
  const example = (code) => `Example\n\`\`\`sh\n${code}\n\`\`\`\n`;
  const kept = "One.\nTwo.\nThree.\nFour.\nFive.\n";
  const [before, after] = [example("make clean install all") + kept, kept + example("npm run every test")];
  expect(changesFrom(titled(before), titled(after)).all).toHaveLength(2);
});

test("a choice stays with its change in a later text, also among changes with the same words", () => {
  const lines = (...days) => titled(["Cook", "Clean", "Shop"].map((job, at) => `${job} on ${days[at]}.`).join("\n\n"));
  const suggested = lines("Friday", "Friday", "Friday");
  const leftOut = leaving(changesFrom(lines("Monday", "Monday", "Monday"), suggested), 2);
  const later = changesFrom(lines("Friday", "Monday", "Monday"), suggested);
  expect(acceptedText(later, leftOut)).toEqual(lines("Friday", "Monday", "Friday"));
});

test("a choice stays when the words beside its change are edited", () => {
  const leftOut = leaving(changesFrom(titled("Meet on Monday."), titled("Meet on Friday.")), 1);
  const later = changesFrom(titled("We meet on Monday."), titled("We meet on Friday."));
  expect(acceptedText(later, leftOut).body).toBe("We meet on Monday.");
});
