import { ChangeSet } from "@codemirror/state";
import { expect, test } from "vitest";
import { docOf } from "@/lib/live/text/doc";
import { Passages } from "./passages";
import { anchorIn, draftPassageOf, findAgain, StoredBody } from "./sightings";

const text = "We meet on Monday at the harbour office.\n\nBring the signed plans.\n\nLunch is at noon, as always.";
const words = "the signed plans";
const seen = (within, phrase, from = within.indexOf(phrase)) => ({ text: within, range: [from, from + phrase.length] });

function editor() {
  let [doc, clock] = [docOf(text), 0];
  const passages = new Passages(doc);
  passages.show(new Map([["1", seen(text, words)]]));
  return {
    passages,
    /** Returns the way to undo it. */
    change(old, insert, from = doc.toString().indexOf(old)) {
      const apply = (changes) => {
        doc = changes.apply(doc);
        clock += 1000;
        passages.edit(changes, doc, clock);
        passages.recover();
      };
      const changes = ChangeSet.of({ from, to: from + old.length, insert }, doc.length);
      const undo = changes.invert(doc);
      apply(changes);
      return () => apply(undo);
    },
    marked: () => [...passages.ranges().values()].map((range) => doc.sliceString(...range)),
  };
}

test("typing within a passage joins it, and typing at its edges does not", () => {
  const { change, marked } = editor();
  change("", " today", text.indexOf(words) + words.length);
  change("", "and sealed ", text.indexOf("plans"));
  change("", "all ", text.indexOf(words));
  expect(marked()).toEqual(["the signed and sealed plans"]);
});

test.each([words, " plans.", "Bring the ", text])("undo brings a passage back whole after deleting %j", (deleted) => {
  const { change, marked } = editor();
  const undo = change(deleted, "");
  expect(marked()).not.toEqual([words]);
  undo();
  expect(marked()).toEqual([words]);
});

test("a passage that was edited goes with a cut and a paste", () => {
  const { change, marked } = editor();
  change("signed", "old");
  change("Bring the old plans.\n\n", "");
  expect(marked()).toEqual([]);
  change("", "Bring the old plans.\n\n", 0);
  expect(marked()).toEqual(["the old plans"]);
});

test("a deleted passage does not jump to a look-alike", () => {
  const { change, marked } = editor();
  change("always.", "always. Nobody has read the signed plans yet.");
  change("Bring the signed plans.\n\n", "");
  change("We meet", "We all meet");
  expect(marked()).toEqual([]);
});

test("a text that comes whole loses a passage, and brings it back", () => {
  const passages = new Passages(text);
  passages.show(new Map([["1", seen(text, words)]]));
  passages.replace(text.replace("Bring the signed plans.\n\n", ""));
  expect(passages.ranges().size).toBe(0);
  passages.replace(`Hello.\n\n${text}`);
  expect(passages.ranges().get("1")).toEqual(seen(`Hello.\n\n${text}`, words).range);
});

test("offsets go to a stored body's line ends and back", () => {
  const stored = "a\r\n\r\nb\rc\nd\r\n";
  const body = new StoredBody(stored);
  const offsets = [...Array(body.text.length + 1).keys()];
  expect(offsets.map(body.toStored)).toEqual([0, 1, 3, 5, 6, 7, 8, 9, 10, 12]);
  expect(offsets.map(body.toStored).map(body.toText)).toEqual(offsets);
});

test("a selection among unsaved edits is tied to a version only if that holds those very words", () => {
  const version = { version: 3, body: text.replaceAll("\n", "\r\n") };
  const edited = `New words.\n\n${text}\n\nSo bring the signed plans.`;
  expect(anchorIn(version, seen(edited, words))).toEqual({
    version: 3,
    range: seen(version.body, words).range,
    quote: words,
  });
  expect(anchorIn(version, seen(edited, words, edited.lastIndexOf(words)))).toBeUndefined();
  expect(anchorIn(version, seen(edited, "New words"))).toBeUndefined();
  expect(anchorIn(version, seen(edited, "words.\n\nWe meet"))).toBeUndefined();
});

test("a draft finds its words again by what is around them, and not by the words alone", () => {
  const passage = draftPassageOf(seen(text, words));
  const typedOn = text.replace("Lunch", "Tea");
  expect(findAgain(passage, typedOn)).toEqual(seen(typedOn, words));
  expect(findAgain(passage, `Who has ${words}?`)).toBeUndefined();
});

test("a draft about an unsaved copy does not find the original, in a tab that lacks the copy", () => {
  const saved = `${text} ${"And so on. ".repeat(30)}`;
  const copied = `${saved}\n\n## Tuesday\n\n${saved}`;
  const inCopy = seen(copied, words, copied.lastIndexOf(words));
  expect(findAgain(draftPassageOf(inCopy), saved)).toBeUndefined();
  expect(findAgain(draftPassageOf(inCopy), copied)).toEqual(inCopy);
});
