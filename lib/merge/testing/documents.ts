import fc from "fast-check";

const FRAGMENTS = [
  ...["the", "cat", "sat", "on", "a mat and then it left.", "Yes.", "No!", " ", " ", " ", "  ", "\t"],
  ...["\n", "\n", "\n\n", "\n\n", "\n- ", "\n  - ", "\n1. ", "\n2. ", "\n# ", "\n> ", "\n```\n", "\n| a | b |", "`"],
  ...["\n3. ", "\n>", "\n[a]: ", "$x", "<b", "](", "://", ")", "\n<pre>"],
  ...["今天", "下雨", "。", "น้ำ", "😀", "👨‍👩‍👧", "👍🏽", "🇩🇪", "e\u0301", "か\u3099", "1️⃣"],
];

const splices = (item) => fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(item, { maxLength: 3 })), { maxLength: 3 });

function spliced(items, changes) {
  const result = [...items];
  for (const [at, count, added] of changes) result.splice(at % (result.length + 1), count, ...added);
  return result.join("");
}

const fragment = fc.constantFrom(...FRAGMENTS);

/** Scraps of Markdown and of awkward Unicode in any order, and two edits of them. */
export const scraps = fc
  .tuple(fc.array(fragment, { maxLength: 30, size: "max" }), splices(fragment), splices(fragment))
  .map(([base, mine, theirs]) => ({ base: base.join(""), mine: spliced(base, mine), theirs: spliced(base, theirs) }));

const separator = fc.constantFrom(" ", " ", " ", " ", " ", ". ", ". ", "\n", ".\n\n", ".\n\n", "\n- ", "\n\n# ");
const change = (kinds) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    at: fc.nat(),
    to: fc.nat(),
    count: fc.integer({ min: 1, max: 6 }),
    separators: fc.array(separator, { minLength: 1, maxLength: 3 }),
  });

function edited(base, changes, prefix) {
  let words = [...base];
  changes.forEach(({ kind, at, to, count, separators }, n) => {
    const start = at % (words.length + 1);
    const fresh = separators.map((after, i) => `${prefix}${n}x${i}${after}`);
    if (kind === "insert") words.splice(start, 0, ...fresh);
    if (kind === "replace") words.splice(start, 1, ...fresh);
    if (kind === "delete") words.splice(start, count);
    if (kind === "wrap") words = words.map((word, i) => (i % (count + 2) ? word : word.replace(/(?<=\d) $/, "\n")));
    if (kind === "move") {
      const paragraphs = words.join("").split(/(?<=\n\n)/);
      paragraphs.splice(to % paragraphs.length, 0, ...paragraphs.splice(at % paragraphs.length, 1));
      words = paragraphs
        .join("\n\n")
        .replace(/\n{3,}/g, "\n\n")
        .split(/(?=[bmt]\d)/);
    }
  });
  return words.join("");
}

/** Prose in which every word is unique, so that each can be traced: b… is the base's, m… mine and t… theirs. */
const prose = (...kinds) =>
  fc
    .tuple(
      fc.array(separator, { maxLength: 60, size: "max" }),
      fc.array(change(kinds), { maxLength: 3 }),
      fc.array(change(kinds), { maxLength: 3 }),
    )
    .map(([separators, mine, theirs]) => {
      const base = separators.map((after, i) => `b${i}${after}`);
      return { base: base.join(""), mine: edited(base, mine, "m"), theirs: edited(base, theirs, "t") };
    });

export const traceable = prose("insert", "replace", "delete", "wrap", "move");
export const traceableInPlace = prose("insert", "replace", "delete", "wrap");
