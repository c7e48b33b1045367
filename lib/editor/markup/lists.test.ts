import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { deleteMark } from "./backspace";
import { continueBlock } from "./enter";
import { indentItem, outdentItem } from "./list-indent";
import { after, run, stateOf } from "./testing/marked";

test.each([
  ["- a‸", "- a\n- ‸"],
  ["1. a‸\n2. b", "1. a\n2. ‸\n3. b"],
  ["- [x] a‸", "- [x] a\n- [ ] ‸"],
  ["1. [x] a‸", "1. [x] a\n2. [ ] ‸"],
  ["> a‸", "> a\n> ‸"],
  ["> - a‸", "> - a\n> - ‸"],
  ["- a«bc»", "- a\n- ‸"],
  ["- a\n- ‸", "- a\n\n‸"],
  ["- [ ] a\n- [ ] ‸", "- [ ] a\n\n‸"],
  ["1. [ ] a\n2. [ ] ‸", "1. [ ] a\n\n‸"],
  ["- a\n- ‸\n- b", "- a\n\n‸\n\n- b"],
  ["> a\n> ‸", "> a\n\n‸"],
  ["> - a\n> - ‸", "> - a\n>\n> ‸"],
  ["1. a\n   - b\n   - ‸\n2. c", "1. a\n   - b\n2. ‸\n3. c"],
  ["```\n- ‸\n```", "```\n- ‸\n```"],
])("Enter: %j", (before, expected) => expect(after(before, continueBlock)).toBe(expected));

test.each([
  ["- ‸a", "‸a"],
  ["> - ‸a", "> ‸a"],
  ["- a‸", "- a‸"],
])("Backspace: %j", (before, expected) => expect(after(before, deleteMark)).toBe(expected));

test("Enter, Backspace and Tab know a list that the parser has yet to reach", () => {
  const above = `${"word ".repeat(800)}\n\nMore\n\nMore\n\n`;
  expect(after(`${above}- a‸`, continueBlock).slice(above.length)).toBe("- a\n- ‸");
  expect(after(`${above}- ‸a`, deleteMark).slice(above.length)).toBe("‸a");
  const list = "1. a\n2. b‸\n   - c\n3. d\n4. e";
  expect(after(above + list, indentItem).slice(above.length)).toBe("1. a\n   1. b‸\n      - c\n2. d\n3. e");
});

test.each([
  ["- a\n- b‸\n  - c\n- d", "- a\n  - b‸\n    - c\n- d"],
  ["1. a\n2. b‸\n3. c", "1. a\n   1. b‸\n2. c"],
  ["9. a\n10. b\n11. c‸\n    - d", "9. a\n10. b\n    1. c‸\n       - d"],
  ["1. a\n   1. b\n2. c‸", "1. a\n   1. b\n   2. c‸"],
  ["- a\n- «b\n- c»", "- a\n  - «b\n  - c»"],
  ["> - a\n> - b‸\n>   more", "> - a\n>   - b‸\n>     more"],
  ["- a\n- b‸\n\n  > quoted\n\n  ```\n  x\n  ```", "- a\n  - b‸\n\n    > quoted\n\n    ```\n    x\n    ```"],
  ["1. a\n2. ‸", "1. a\n   1. ‸"],
  ["- a\n- ‸", "- a\n  - ‸"],
])("Tab, and Shift+Tab back: %j", (before, expected) => {
  expect(after(before, indentItem)).toBe(expected);
  expect(after(expected, outdentItem)).toBe(before);
});

test("an item joins the list that is there, and one with nowhere to go stays", () => {
  expect(after("- a\n\t* b\n- c‸", indentItem)).toBe("- a\n\t* b\n    * c‸");
  expect(after("1. a\n- b‸", indentItem)).toBe("1. a\n   - b‸");
  expect(after("1. a\n   1. b‸\n   2. c\n2. d", outdentItem)).toBe("1. a\n2. b‸\n   1. c\n3. d");
  expect(after("- a‸", indentItem, outdentItem)).toBe("- a‸");
});

test("outside a list, Tab is left to the browser", () => {
  expect(indentItem({ state: stateOf("a‸"), dispatch() {} })).toBe(false);
});

test("after any run of Tab and Shift+Tab, CommonMark nests the items as the person saw them move", () => {
  const depthsIn = (state) =>
    new MarkdownIt()
      .parse(state.doc.toString(), {})
      .flatMap(({ type, level }) => (type === "list_item_open" ? (level - 1) / 2 : []));
  const moves = fc.array(fc.tuple(fc.nat(11), fc.boolean()), { maxLength: 25 });
  const nests = fc.property(fc.boolean(), moves, (isNumbered, moves) => {
    let state = stateOf(Array.from({ length: 12 }, (_, nth) => `${isNumbered ? `${nth + 1}.` : "-"} item`).join("\n"));
    const depths = depthsIn(state);
    for (const [nth, deeper] of moves) {
      const own = depths[nth];
      state = run(
        state.update({ selection: { anchor: state.doc.line(nth + 1).to } }).state,
        deeper ? indentItem : outdentItem,
      );
      if (deeper ? depths[nth - 1] >= own : own > 0) {
        for (let at = nth; at === nth || depths[at] > own; at++) depths[at] += deeper ? 1 : -1;
      }
      expect(depthsIn(state)).toEqual(depths);
    }
  });
  fc.assert(nests, { seed: 1, numRuns: 100 });
});
