import { undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { toggleBold, toggleCode, toggleItalic, toggleStrikethrough } from "./emphasis";
import { editLink, linkSelectionTo } from "./links";
import { after, markedOf, run, stateOf } from "./testing/marked";

const typing =
  (text) =>
  ({ state, dispatch }) =>
    dispatch(state.update(state.replaceSelection(text), { userEvent: "input.type" }));

test.each([
  ["a «word» b", "a **«word»** b"],
  ["a« word »b", "a **«word»** b"],
  ["a **«word»** b", "a «word» b"],
  ["a «**word**» b", "a «word» b"],
  ["a __«word»__ b", "a «word» b"],
  ["**one «two» three**", "**one** «two» **three**"],
  ["**«one» two**", "«one» **two**"],
  ["«one **two** three»", "**«one two three»**"],
  ["**one t«wo** three»", "**one t«wo three»**"],
  ["a wo‸rd", "a **wo‸rd**"],
  ["a **wo‸rd**", "a wo‸rd"],
  ["a ‸", "a **‸**"],
  ["**‸**", "‸"],
  ["**word‸**", "**word**‸"],
  ["**word ‸**", "**word** ‸"],
  ["«# One\n\n- [ ] two\n> three»", "# **«One**\n\n- [ ] **two**\n> **three»**"],
  ["«- **one**\n- **two**»", "- «one\n- two»"],
  ["«**one**\ntwo»", "«**one**\n**two»**"],
  ["«**one\ntwo**»", "«one\ntwo»"],
  ["hello«, world»", "hello«, **world»**"],
  ["`co«de` and»", "**`co«de` and»**"],
  ["[a «b»](c)", "[a **«b»**](c)"],
  ["| a | b |\n|-|-|\n| «c | d» |", "| a | b |\n|-|-|\n| **«c** | **d»** |"],
  ["```\n«code»\n```", "```\n«code»\n```"],
  ["---\nname: «x»\n---", "---\nname: «x»\n---"],
])("bold: %j", (before, expected) => expect(after(before, toggleBold)).toBe(expected));

test("styles nest, and each is taken away by itself", () => {
  expect(after("«a»", toggleBold, toggleItalic)).toBe("***«a»***");
  expect(after("«a»", toggleBold, toggleItalic, toggleBold)).toBe("*«a»*");
  expect(after("«a»", toggleBold, toggleItalic, toggleItalic)).toBe("**«a»**");
  expect(after("x ‸", toggleBold, toggleItalic, toggleBold)).toBe("x *‸*");
  expect(after("‸", toggleStrikethrough, toggleStrikethrough)).toBe("‸");
  expect(after("«a`b»", toggleCode)).toBe("`` «a`b» ``");
  expect(after("`«a»`", toggleCode)).toBe("«a»");
});

test("a style is switched on and off while typing", () => {
  expect(after("‸", toggleItalic, typing("so"), toggleItalic, typing(" far"))).toBe("*so* far‸");
  expect(after("‸", toggleBold, toggleItalic, typing("so"), toggleItalic, toggleBold, typing(" far"))).toBe(
    "***so*** far‸",
  );
});

test("a format is one step to undo, and does nothing to a text that is only read", () => {
  expect(after("‸", typing("a "), toggleBold, undo)).toBe("a ‸");
  expect(markedOf(run(stateOf("«a»", EditorState.readOnly.of(true)), toggleBold))).toBe("«a»");
});

test.each([
  ["see« this »now", "see [this](‸) now"],
  ["‸", "[‸]()"],
  ["«https://a.example/b»", "[‸](https://a.example/b)"],
  ["[te‸xt](old.md)", "[text](«old.md»)"],
  ["Go!«now»", "Go\\![now](‸)"],
  ["«a] b»", "[a\\] b](‸)"],
])("link: %j", (before, expected) => expect(after(before, editLink)).toBe(expected));

test.each([
  ["«this »one", "https://a.example/x_(y)\n", "[this](https://a.example/x_(y))‸ one"],
  ["**«this»**", "www.a.example/)", "**[this](https://www.a.example/\\))‸**"],
  ["«this»", "https://a.example is good", undefined],
  ["«https://old.example»", "https://a.example", undefined],
  ["[a](«old»)", "https://a.example", undefined],
  ["`a «b» c`", "https://a.example", undefined],
  ["«a\nb»", "https://a.example", undefined],
])("an address pasted on %j", (before, address, expected) =>
  expect(after(before, linkSelectionTo(address))).toBe(expected ?? before),
);
