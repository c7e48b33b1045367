import { ChangeSet } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeFromJson, changeToJson, liveTextOf } from "../text/text";
import { transform } from "../text/transform";
import { Replica } from "./replica";

/** Typists who all begin at the end of the text. Each of their three moves may come at any time. */
function meeting(letters) {
  const steps = [];
  const typists = letters.map((letter) => {
    const replica = new Replica(liveTextOf({ title: "", body: "" }), 0, 0);
    let cursor: number;
    return {
      replica,
      type() {
        const { length } = replica.text.body;
        cursor ??= length;
        replica.type({ body: ChangeSet.of({ from: cursor++, insert: letter }, length) }, false);
      },
      send() {
        const edit = replica.takeEdit();
        if (!edit) return;
        const change = steps
          .slice(edit.base)
          .reduce((later, step) => transform(changeFromJson(step.changes), later).later, changeFromJson(edit.changes));
        steps.push({ letter, changes: changeToJson(change) });
      },
      hear() {
        const step = steps[replica.step];
        if (!step) return;
        if (step.letter === letter) return replica.confirm(changeFromJson(step.changes));
        const { body } = replica.receive(changeFromJson(step.changes));
        cursor &&= body.mapPos(cursor, -1);
      },
    };
  });
  const isSettled = () => typists.every(({ replica }) => replica.isConfirmed && replica.step === steps.length);
  return { typists, isSettled };
}

test("people who begin to type at one place each keep their letters together", () => {
  const moves = fc.array(fc.tuple(fc.nat(2), fc.constantFrom("type", "send", "hear")), {
    minLength: 30,
    maxLength: 60,
  });
  const property = fc.property(moves, (moves) => {
    const { typists, isSettled } = meeting(["a", "b", "c"]);
    for (const [who, move] of moves) typists[who][move]();
    while (!isSettled()) for (const typist of typists) for (const move of ["send", "hear"]) typist[move]();
    const [text, ...others] = typists.map(({ replica }) => replica.text.body.toString());
    expect(others).toEqual([text, text]);
    expect(text).toHaveLength(moves.filter(([, move]) => move === "type").length);
    expect(text).not.toMatch(/(.)(?!\1).+\1/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
