import { wordsIn } from "../match/similarity";
import type { Piece } from "../render/render";
import { mapSides, VERSIONS } from "../sides";
import type { Node } from "../tree";
import type { Sides } from "../types";

function countWords(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) for (const word of wordsIn(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/**
 * Words cross from node to node when sentences are split or joined, so a question about one node may not cover them.
 * Gives the nodes with a word that an answer would lose or repeat. Only a word that stands once can be followed.
 */
export function findUncovered(nodes: Sides<Node[]>, answers: Record<"mine" | "theirs" | "both", Piece[]>): Node[] {
  const isText = ({ kind }: Node) => kind !== "item" && kind !== "rule";
  const counts = mapSides(nodes, (each) => countWords(each.filter(isText).map(({ text }) => text)));
  const odd = new Set<string>();
  for (const answer of ["mine", "theirs", "both"] as const) {
    const kept = countWords(answers[answer].map(({ text }) => text));
    for (const word of [...counts.mine.keys(), ...counts.theirs.keys()]) {
      const { base, mine, theirs } = mapSides(counts, (each) => each.get(word) ?? 0);
      if (Math.max(base, mine, theirs) > 1) continue;
      const isDue = (mine && theirs) || (!base && { mine, theirs, both: 1 }[answer]);
      // A number or a tick's letter is also written in list markers.
      const isRepeated = base && answer !== "both" && (kept.get(word) ?? 0) > 1 && !/^(?:\d+|x)$/.test(word);
      if ((isDue && !kept.has(word)) || isRepeated) odd.add(word);
    }
  }
  return odd.size
    ? VERSIONS.flatMap((version) => nodes[version].filter(({ text }) => wordsIn(text).some((word) => odd.has(word))))
    : [];
}
