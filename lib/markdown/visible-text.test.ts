import { expect, test } from "vitest";
import { visibleText } from "./visible-text";

test.each([
  ["---\nnote: secret\n---\nText", "Text"],
  ['\uFEFF+++\r\nnote = "secret"\r\n+++\r\nText', "Text"],
  ["<!-- licence -->\n---\nnote: secret\n---\nText", "Text"],
  ["---\nnote: <!-- secret\n---\nText -->", "Text -->"],
  ["One <!-- secret --> two %% secret %% three", "One  two  three"],
  ["One <!-- secret\n\n- more\n\nand more --> two", "One  two"],
  ["One %%secret\n\nmore%% two", "One  two"],
  ["<!--\n```\nsecret\n-->\nText <!-- secret -->", "\nText "],
  ["%%\n```\nsecret\n%%\nText %% secret %%", "\nText "],
  ["<!-- secret -->     Text", "Text"],
  ["| a |\n|---|\n| 1 <!-- secret | more --> |", "| a |\n|---|\n| 1  |"],
  ["- item\n\n    <!-- secret -->\n", "- item\n\n    \n"],
  ["Claim[^1]\n\n[^1]: Source\n\n    %% secret %%\n", "Claim[^1]\n\n[^1]: Source\n\n    \n"],
  ["A lone ` here\n\n<!-- secret -->\n\nand ` there", "A lone ` here\n\n\n\nand ` there"],
  ["- a lone `\n- <!-- secret --> and `", "- a lone `\n-  and `"],
  ["One <!-- a `secret --> two`", "One  two`"],
  ["Text\n\n<!-- secret\n\nnever closed", "Text\n\n"],
  ["One <!--> two", "One  two"],
])("%j is shown as %j", (source, shown) => expect(visibleText(source)).toBe(shown));

test.each([
  "```html\n<!-- kept -->\n%% kept %%\n```",
  "> ~~~\n> <!-- kept -->\n> ~~~",
  "Text\n\n    <!-- kept -->",
  "Write `<!-- this -->` or ``%% ` that %%``.",
  "Open with `<!--` and close with `-->`.",
  "Escaped \\<!-- kept --> and \\%% too",
  "Comments open with <!-- in HTML.",
  "Up 100%% today.\n\nDown 50%% tomorrow.",
  "```\n---\nkey: kept\n---\n```",
  "---\nA line between rules.\n---\n",
])("%j is shown whole", (source) => expect(visibleText(source)).toBe(source));
