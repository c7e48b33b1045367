import type { EditorState } from "@codemirror/state";
import { isInCode, isInComment } from "./comments";
import { lineMatches } from "./line-matches";

const normalized = (label: string) => label.trim().replace(/\s+/g, " ").toLowerCase();

/** The lines that say where `[label]` leads. */
export const definitions = lineMatches(/^ {0,3}\[([^^\]\n][^\]\n]{0,999})\]:[ \t]*\S.*/gm, ([line, label = ""]) => ({
  label: normalized(label),
  line,
}));

export function definitionOf(state: EditorState, label: string): string | undefined {
  const wanted = normalized(label);
  return state
    .field(definitions)
    .find(({ label, at }) => label === wanted && !isInCode(state, at) && !isInComment(state, at))?.line;
}
