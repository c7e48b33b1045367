import type { Budget } from "./budget";
import { distantClashes } from "./distant-clashes";
import { type Span, toRegions } from "./groups";
import type { Lines } from "./lines";
import { editsLookAlike } from "./look-alikes";
import { definedName, isFlowing } from "./markdown";
import { keepsDeletedWords } from "./revivals";
import { groupBySentence, settleGroups } from "./sentence-rules";
import { numbering } from "./sequence";
import { mapSides, SIDES, type Side } from "./sides";
import { opensAt, type Token, tokenize } from "./tokens";
import type { Chunk, Sides } from "./types";
import { toWords, wordEdits } from "./word-edits";
import { writeRegions } from "./write-words";

/** Each side has its own steps, so that one side's rewrite cannot blur the other's small edits. */
export type Budgets = Record<Side | "words", Budget>;

type Passage = Pick<Lines, "texts" | "kinds" | "ids">;

function sentences(tokens: Token[], { from, to }: Span): string[] {
  const found: string[] = [];
  let sentence = "";
  for (let i = from; i < to; i++) {
    const token = tokens[i];
    if (token?.kind === "word" || token?.kind === "heading" || token?.kind === "row") sentence += `${token.key} `;
    const name = token?.opens && token.kind !== "code" && definedName(token.text, token.kind === "entry");
    if (name) found.push(name);
    if (!opensAt(tokens, i + 1)) continue;
    if (sentence) found.push(sentence);
    sentence = "";
  }
  return found;
}

function mergePassages(passages: Sides<Passage>, budgets: Budgets): Chunk[] | undefined {
  const { base, mine, theirs } = mapSides(passages, (passage) => tokenize(passage, budgets.words));
  if (!base || !mine || !theirs || budgets.words.left < 0) {
    budgets.words.left = -1;
    return undefined;
  }
  const tokens = { base, mine, theirs };
  const idOf = numbering();
  const words = mapSides(tokens, (run) => toWords(run, idOf));
  const groups = groupBySentence((side) => wordEdits(words.base, words[side], budgets[side]), tokens);
  if (distantClashes(toRegions(groups, base.length), (version, span) => sentences(tokens[version], span)).length)
    return undefined;
  const settled = settleGroups(groups, tokens);
  if (editsLookAlike(settled, tokens) || keepsDeletedWords(settled, tokens)) return undefined;
  return writeRegions(toRegions(settled, base.length), tokens);
}

/** The passage without the `shared` lines, and without the blank line after a paragraph of them. */
function without(passage: Passage, shared: Set<number>): Passage {
  const keeps: boolean[] = [];
  let afterBlank = true;
  passage.ids.forEach((id, index) => {
    const blank = passage.kinds[index] === "blank";
    keeps.push(!shared.has(id) && !(blank && afterBlank && keeps.at(-1) === false));
    if (keeps.at(-1)) afterBlank = blank;
  });
  const keep = <T>(items: T[]) => items.filter((_, index) => keeps[index]);
  return { texts: keep(passage.texts), kinds: keep(passage.kinds), ids: keep(passage.ids) };
}

/**
 * Prose that both sides added among other edits is hard to place by words. If crediting it to either side alone gives
 * one and the same clean text, they did add it at the same spot.
 */
function mergeSharedAdditions(passages: Sides<Passage>, budgets: Budgets): Chunk[] | undefined {
  const { base, mine, theirs } = passages;
  const [old, others] = [new Set(base.ids), new Set(theirs.ids)];
  const shared = new Set(
    mine.ids.filter(
      (id, index) =>
        (isFlowing(mine.kinds[index]) || mine.kinds[index] === "heading") && others.has(id) && !old.has(id),
    ),
  );
  if (!shared.size) return undefined;
  const merges = SIDES.map((side) => mergePassages({ ...passages, [side]: without(passages[side], shared) }, budgets));
  const [first, second] = merges.map((chunks) =>
    chunks?.every((chunk) => chunk.kind === "clean") ? chunks.map((chunk) => chunk.text).join("") : undefined,
  );
  return first !== undefined && first === second ? merges[0] : undefined;
}

/** Merges lines that both sides changed. Gives nothing where they can only be offered whole. */
export function mergeWords(lines: Sides<Lines>, spans: Sides<Span>, budgets: Budgets): Chunk[] | undefined {
  if (budgets.words.left < 0) return undefined;
  const passages = mapSides(spans, ({ from, to }, version) => {
    const { texts, kinds, ids } = lines[version];
    return { texts: texts.slice(from, to), kinds: kinds.slice(from, to), ids: ids.slice(from, to) };
  });
  const chunks = mergePassages(passages, budgets);
  return chunks?.every((chunk) => chunk.kind === "clean")
    ? chunks
    : (mergeSharedAdditions(passages, budgets) ?? chunks);
}
