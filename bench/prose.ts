/** Made-up text whose words follow Zipf's law, as those of real text do. */

const commonest = `the of and to a in is that for it as with was on be by at this are from or have an not we which but
  will can all their has one more been if there about when new some other time team should project plan meeting`.split(
  /\s+/,
);
const onsets = "s c p t m d r b f l n h g w st pr tr ch v k j sh br cl z qu".split(" ");
const vowels = "e a o i u ea ou é".split(" ");
const codas = ["", "", "n", "r", "s", "t", "l", "m", "ng", "ck"];

export function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

/** The chance of rank k falls as 1 / k. */
const zipf = (words: string[], random: () => number) => words[Math.floor((words.length + 1) ** random()) - 1] as string;

function makeVocabulary(size: number, first: string[], makeWord: (random: () => number) => string): string[] {
  const random = seeded(size);
  const words = new Set(first);
  while (words.size < size) words.add(makeWord(random));
  return [...words];
}

const several = (count: number, make: () => string) => Array.from({ length: count }, make);

/** Commonest first. */
export const vocabulary = makeVocabulary(100_000, commonest, (random) => {
  const pick = (parts: string[]) => parts[Math.floor(random() ** 2 * parts.length)];
  return several(2 + Math.floor(random() ** 2 * 2), () => `${pick(onsets)}${pick(vowels)}${pick(codas)}`).join("");
});

export const chineseVocabulary = makeVocabulary(20_000, ["的", "我们", "项目"], (random) =>
  several(2, () => String.fromCharCode(0x4e00 + Math.floor(random() ** 2 * 3000))).join(""),
);

/** Makes items of about 2 KB, one in twenty of them in Chinese. The same seed gives the same items. */
export function itemMaker(seed = 1) {
  const random = seeded(seed);
  return () => {
    const isChinese = random() < 0.05;
    const phrase = (length: number) =>
      isChinese
        ? several(length, () => zipf(chineseVocabulary, random)).join("")
        : several(length, () => zipf(vocabulary, random))
            .join(" ")
            .replace(/^./, (letter) => letter.toUpperCase());
    let body = `## ${phrase(3)}\n\n`;
    while (body.length < (isChinese ? 670 : 1960)) {
      body += `${phrase(6 + Math.floor(random() * 14))}${isChinese ? "。" : ". "}${random() < 0.2 ? "\n\n" : ""}`;
    }
    return { title: phrase(2 + Math.floor(random() * 5)), body };
  };
}

const inlineMarks = ["**$**", "*$*", "`$`", "[$](https://example.com/)", "[[Page|$]]", "~~$~~"];
const picture = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

/** An item's body with a mark on every eighth word, and one of each block that the editor decorates. */
export function withMarks(body: string): string {
  let count = 0;
  const marked = body.replace(/\p{L}+/gu, (word) =>
    ++count % 8 ? word : (inlineMarks[(count / 8) % inlineMarks.length] as string).replace("$", word),
  );
  const [a, b, c] = body.match(/\p{L}{1,12}/gu) ?? [];
  const blocks = [
    `- [ ] ${a}\n  1. ${b}\n- ${c} ![${a}](${picture})`,
    `> [!NOTE]\n> ${a} ${b}`,
    `\`\`\`js\nconst ${a} = "${b}";\n\`\`\``,
    `| ${a} | ${b} |\n|---|--:|\n| ${c} | 12 |`,
  ];
  return [marked, ...blocks, "---"].join("\n\n");
}
