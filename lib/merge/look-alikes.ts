import { type Group, isEmpty, isShared } from "./groups";
import { addedBy } from "./neighbour-rules";
import { mapSides, otherSide, SIDES, type Side } from "./sides";
import { opensAt, type Token } from "./tokens";
import type { Sides } from "./types";

interface Sentences {
  /** The sentence that each word is in. */
  at: (string | undefined)[];
  counts: Map<string, number>;
  total: number;
}

function readSentences(tokens: Token[]): Sentences {
  const sentences: Sentences = { at: [], counts: new Map(), total: 0 };
  let text = "";
  tokens.forEach(({ kind, key }, index) => {
    if (kind === "word") text += `${key} `;
    if (!opensAt(tokens, index + 1)) return;
    for (let i = sentences.at.length; i <= index; i++) sentences.at.push(tokens[i]?.kind === "word" ? text : undefined);
    if (!text) return;
    sentences.counts.set(text, (sentences.counts.get(text) ?? 0) + 1);
    sentences.total++;
    text = "";
  });
  return sentences;
}

/** Whether one of the side's edits adds a word that another removes. */
function movesWords(side: Side, groups: Group[], tokens: Sides<Token[]>): boolean {
  const edits = groups.flatMap((group) => group.edits).filter((edit) => edit.side === side);
  const removed = new Set(edits.flatMap(({ from, to }) => tokens.base.slice(from, to).map(({ key }) => key)));
  return edits.some((edit) => addedBy(edit, tokens).some(({ kind, key }) => kind === "word" && removed.has(key)));
}

/**
 * Whether one side edited a sentence that stands here more than once, as in entries written to one pattern, while the
 * other added, removed or reordered sentences. Nothing then tells which copy the edit belongs to.
 */
export function editsLookAlike(groups: Group[], tokens: Sides<Token[]>): boolean {
  const sentences = mapSides(tokens, readSentences);
  return SIDES.some((side) => {
    const other = otherSide(side);
    const repeated = (sentence: string | undefined) =>
      !!sentence && [sentences.base, sentences[other]].some(({ counts }) => (counts.get(sentence) ?? 0) > 1);
    const editsRepeated = groups.some(
      (group) =>
        !isShared(group) &&
        group.edits.some(
          (edit) => edit.side === side && repeated(sentences.base.at[isEmpty(edit) ? edit.from - 1 : edit.from]),
        ),
    );
    return editsRepeated && (sentences[other].total !== sentences.base.total || movesWords(other, groups, tokens));
  });
}
