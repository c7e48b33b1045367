import { describe, expect, test } from "vitest";
import { followRanges } from ".";

const plain = (marked) => marked.replace(/[«»]/g, "");

/** The passage is marked «so» in each text, or not at all where it is gone. */
function follow(before, after) {
  const text = plain(after);
  const [range] = followRanges(plain(before), text, [[before.indexOf("«"), before.indexOf("»") - 1]]);
  return range ? `${text.slice(0, range[0])}«${text.slice(...range)}»${text.slice(range[1])}` : text;
}

const cases = (table) =>
  test.each(Object.entries(table))("%s", (_, [before, after]) => expect(follow(before, after)).toBe(after));

const blocks = (...parts) => `${parts.join("\n\n")}\n`;
const ship = "We ship «the new importer» on Friday, after the review.";
const intro = "This page says how releases are made.";
const outro = "Questions go to the platform team.";
const page = "Page «the on-call engineer» and wait for an answer.";
const service = (name, text) => `## ${name}\n\n${text}`;

describe("edits", () => {
  cases({
    "before and after": [ship, "Good news. We now ship «the new importer» on Monday, after the review. Thanks!"],
    inside: [ship, "We ship «the new and faster importer» on Friday, after the review."],
    "a shorter passage": [ship, "We ship «the importer» on Friday, after the review."],
    "its last word reworded": [ship, "We ship «the new exporter tool» on Friday, after the review."],
    "its first word reworded": [ship, "We ship «our new importer» on Friday, after the review."],
    "typing against its end": [ship, "We ship «the new importer»s on Friday, after the review."],
    "typing against both ends": ["Use «cache» here today.", "Use pre«cache»d here today."],
    "typing its first word before it": ["«The cat» sat down.", "The d «The cat» sat down."],
    "typing its first letters before it": ["It was a «sure thing» then.", "So it was a su«sure thing» then!"],
    "a heading begun in mid-paragraph": ["It was\n#«read by us» all. Good.", "It was\n## New «read by us» all. Good."],
    "a mended spelling": ["Please «recieve» the goods.", "Please «receive» the goods."],
    "part of a word": ["The un«believ»able story.", "The very un«believ»able story."],
    "a page of one word": ["«Hello»", "«Hello» there, all of you who read this"],
    "a deleted line, whose words end the next sentence too": [
      "It takes knowing the agent and contributing to the main\n«code repository». It would not scale, as every\naddition is a burden in the main code\nrepository.\n",
      "It takes knowing the agent and contributing to the main\naddition is a burden in the main code\nrepository.\n",
    ],
    "a split sentence": [
      "We ship on Friday and «then we rest» a while.",
      "We ship on Friday. And «then we rest» a while.",
    ],
    "a split paragraph": ["One thing is sure. «Fine.» So be it.", "One thing is sure.\n\n«Fine.» So be it."],
    "a split in boilerplate": [
      blocks(
        service("A", "Stop it now and call us. Then «wait»."),
        service("B", "Stop it now and call us. Then wait."),
      ),
      blocks(
        service("A", "Stop it now.\n\nAnd call us. Then «wait»."),
        service("B", "Stop it now and call us. Then wait."),
      ),
    ],
    "a mended list item": ["- one\n- «recieving»\n- two\n", "- one\n- «receiving»\n- two\n"],
    "Enter inside it": [ship, "We ship «the new\n\nimporter» on Friday, after the review."],
    "joined sentences": ["We ship on Friday. «Then» we rest.", "We ship on Friday, and «then» we rest."],
    "a paragraph put inside it": [blocks(`«${intro}`, `${outro}»`), blocks(`«${intro}`, "New words.", `${outro}»`)],
    "its line end": ["«One line here.\n»Two.\n", "Zero.\n«One line here.\n»Two.\n"],
    "clauses swapped": ["If it rains, «we stay at home» all day long.", "«we stay at home» all day long, if it rains."],
  });
});

describe("layout", () => {
  cases({
    wrapped: [ship, "We ship «the new\nimporter» on Friday,\nafter the review."],
    quoted: [ship, "> We ship «the new\n> importer» on Friday,\n> after the review."],
    CRLF: [blocks(intro, "- a «b\n- c» d"), blocks(intro, "- a «b\n- c» d").replaceAll("\n", "\r\n")],
    indented: ["- one\n- «two»\n- three\n", "1. one\n   1. «two»\n2. three\n"],
    bold: [ship, "We ship **«the new importer»** on Friday, after the review."],
    linked: [ship, "We ship [«the new importer»](https://example.com/importer) on Friday, after the review."],
    ticked: ["- [ ] Test\n- [ ] «Deploy»\n", "- [x] «Deploy»\n- [ ] Test\n"],
    "a sorted, padded table": ["|b|«done»|\n|a|done|\n|c|done|\n", "| a | done |\n| b | «done» |\n| c | done |\n"],
    Japanese: [
      "金曜日に«新しい機能»を公開します。質問はこちら。",
      "お知らせ。月曜日に«新しい検索機能»を公開します。質問はこちら。",
    ],
    emoji: ["Status 😀«😁»😂 today", "Status 😃😀«😁»😂 today"],
  });
});

describe("moves", () => {
  cases({
    "a paragraph": [blocks(ship, intro, outro), blocks(intro, outro, ship)],
    "edited on the way": [
      blocks(service("A", ship), intro, service("B", outro)),
      blocks("## A", intro, service("B", outro), ship.replace("Friday", "Monday")),
    ],
    "sections with the same text": [
      blocks(service("Billing", page), service("Search", plain(page))),
      blocks(service("Search", plain(page)), service("Billing", page)),
    ],
    "sections with the same subsection": [
      blocks("# Billing", service("Alerts", page), "# Search", service("Alerts", plain(page))),
      blocks("# Search", service("Alerts", plain(page)), "# Billing", service("Alerts", page)),
    ],
    "list items with the same child": ["- A\n  - «todo»\n- B\n  - todo\n", "- B\n  - todo\n- A\n  - «todo»\n"],
    "a renamed heading": [
      blocks(service("Billing", page), service("Search", plain(page))),
      blocks(service("Payments", page), service("Search", plain(page))),
    ],
    "steps numbered anew": [
      blocks("## Step 1", intro, page, "## Step 2", outro, plain(page)),
      blocks("## Step 1", outro, plain(page), "## Step 2", intro, page),
    ],
    "a paragraph out of a section with boilerplate": [
      blocks("## A", page, intro, "## B", plain(page)),
      blocks("## A", page, "## B", intro, plain(page)),
    ],
    "half of it": [
      blocks(`«${intro} Read it well.`, "Bye now.»", outro),
      blocks(`«${intro} Read it well.»`, outro, "Bye now."),
    ],
  });
});

describe("look-alikes", () => {
  cases({
    "a copy above": [blocks(intro, ship, outro), blocks(plain(ship), intro, ship, outro)],
    "a copy below": [blocks(intro, ship, outro), blocks(intro, ship, outro, plain(ship))],
    "a copy, and the original edited": [
      blocks(intro, ship, outro),
      blocks(plain(ship), intro, ship.replace("Friday", "Monday"), outro),
    ],
    "a new section with the same text": [
      blocks(service("Billing", page)),
      blocks(service("Search", plain(page)), service("Billing", page)),
    ],
    "deleted, with a twin": [blocks(intro, ship, outro, plain(ship)), blocks(intro, outro, plain(ship))],
    "deleted with its section": [
      blocks(service("Billing", page), service("Search", plain(page))),
      blocks(service("Search", plain(page))),
    ],
    "deleted, and a section added": [
      blocks(service("Billing", page), service("Search", plain(page))),
      blocks(service("Search", plain(page)), service("Mail", plain(page))),
    ],
    "written anew elsewhere": [
      blocks(intro, ship, outro),
      blocks(intro, outro, "Nobody has tried the new importer yet."),
    ],
    "written anew in its place": [
      blocks(intro, ship, outro),
      blocks(intro, "Nobody has tried the new importer yet.", outro),
    ],
    "a deleted row": ["|a|done|\n|b|«done»|\n|c|done|\n", "|a|done|\n|c|done|\n|d|done|\n"],
    "deleted from its sentence": ["Take «the cache» and then clear the cache.", "Take and then clear the cache."],
    "other words in its place": [ship, "We ship nothing on Friday, after the review."],
    "another emoji": ["Status «😁» today", "Status 😂 today"],
  });
});

test("a range that is not in the text is null", () => {
  const ranges = [
    [-1, 2],
    [2, 2],
    [1, 9],
  ];
  expect(followRanges("abc", "abc d", ranges)).toEqual([null, null, null]);
});
