import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { Nodes } from "hast";
import { createClient } from "@/lib/client";
import { readDocument } from "@/lib/markdown/document";
import { seeded } from "./prose";
import { percentiles, printTable } from "./served";

const samples = 400;
const phraseWords = 4;

interface Page {
  id: number;
  /** The words of each paragraph, heading, cell or line of code, as the page shows them. */
  blocks: string[][];
}

const inlineTag = /^(?:a|abbr|b|code|del|em|i|ins|kbd|mark|s|small|span|strong|sub|sup|tt|var)$/;

function shownText(node: Nodes): string {
  if (node.type === "text") return node.value;
  const inside = "children" in node ? node.children.map(shownText).join("") : "";
  if (node.type !== "element" || inlineTag.test(node.tagName)) return inside;
  return `\0${node.tagName === "pre" ? inside.replaceAll("\n", "\0") : inside}\0`;
}

export async function addPages(url: string, folder: string): Promise<Page[]> {
  const client = createClient({ url });
  const pages: Page[] = [];
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!file.endsWith(".md")) continue;
    const body = readFileSync(join(folder, file), "utf8");
    const path = file.replaceAll(sep, "/");
    const { nodes, headings } = readDocument(body);
    const title = (headings[0]?.level === 1 && headings[0].text.slice(0, 150)) || basename(file, ".md");
    const { id } = await client.documents.create({ title, path, body });
    const blocks = shownText({ type: "root", children: nodes }).split("\0");
    pages.push({ id, blocks: blocks.map((block) => block.match(/\S+/g) ?? []) });
  }
  return pages;
}

const phrasesOf = ({ blocks }: Page) =>
  blocks.flatMap((words) => words.slice(phraseWords - 1).map((_, at) => words.slice(at, at + phraseWords).join(" ")));

/** Phrases that one page alone shows. Each page is as likely as any other. */
function samplePhrases(pages: Page[]) {
  const owners = new Map<string, number>();
  for (const page of pages) {
    for (const phrase of new Set(phrasesOf(page).map((phrase) => phrase.toLowerCase()))) {
      owners.set(phrase, (owners.get(phrase) ?? 0) + 1);
    }
  }
  const isUsable = (phrase: string) =>
    owners.get(phrase.toLowerCase()) === 1 &&
    phrase.length <= 200 &&
    phrase.split(" ").every((word) => /[\p{L}\p{N}]/u.test(word));
  const choices = pages
    .map((page) => ({ id: page.id, phrases: phrasesOf(page).filter(isUsable) }))
    .filter(({ phrases }) => phrases.length > 0);
  const random = seeded(1);
  const pick = <Entry>(list: Entry[]) => list[Math.floor(random() * list.length)] as Entry;
  return Array.from({ length: choices.length && samples }, () => {
    const { id, phrases } = pick(choices);
    return { id, phrase: pick(phrases) };
  });
}

export async function measurePhrases(url: string, pages: Page[]) {
  const client = createClient({ url });
  await client.search("nothing").page();
  const shown = new Map(pages.map(({ id, blocks }) => [id, blocks.map((words) => words.join(" "))]));
  const durations: number[] = [];
  let [first, passages, onPage] = [0, 0, 0];
  for (const { id, phrase } of samplePhrases(pages)) {
    const started = performance.now();
    const [hit] = (await client.search(phrase).page()).items;
    durations.push(performance.now() - started);
    if (hit?.id === id) first++;
    else console.log(`Not first: ${phrase}`);
    const passage = hit?.id === id && hit.passage;
    if (!passage) continue;
    passages++;
    if (shown.get(id)?.some((block) => block.includes(passage))) onPage++;
    else console.log(`Not on the page: ${passage}`);
  }
  const { p50, p95 } = percentiles(durations);
  printTable(
    ["Four-word phrases", "Page found first", "Passage is on the page", "p50, ms", "p95, ms"],
    [[`from ${pages.length} pages`, `${first} of ${durations.length}`, `${onPage} of ${passages}`, p50, p95]],
  );
}
