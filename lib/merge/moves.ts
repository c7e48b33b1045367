import { isEmpty, type Span } from "./groups";
import { allBlank, type Lines, toLines } from "./lines";
import type { Edit } from "./sequence";

/** Lines `from`..`to` of the base now stand before its line `target`, as the mover's lines `start`..`end`. */
interface Move extends Edit {
  target: number;
}

/** More moves than this are a shuffle, which is not followed. */
const MOST_MOVES = 100;

function findMoves(base: Lines, mover: Lines, edits: Edit[]): Move[] {
  const removals = new Map<number, { line: number; edit: Edit }>();
  for (const edit of edits)
    for (let line = edit.from; line < edit.to; line++) removals.set(base.ids[line] ?? -1, { line, edit });
  const moves: Move[] = [];
  const taken = new Uint8Array(base.ids.length);

  for (const edit of edits) {
    let previous: { move: Move; source: Edit } | undefined;
    for (let start = edit.start; start < edit.end; start++) {
      const id = mover.ids[start] ?? -1;
      const removal = removals.get(id);
      if (!removal || taken[removal.line] || !/[\p{L}\p{N}]/u.test(mover.texts[start] ?? "")) continue;
      if (base.count(id) > 1 || mover.count(id) > 1) continue;

      const source = removal.edit;
      const move = { from: removal.line, to: removal.line, start, end: start, target: edit.to };
      const free = (line: number, at: number) =>
        line >= source.from && line < source.to && !taken[line] && base.ids[line] === mover.ids[at];
      for (; move.end < edit.end && free(move.to, move.end); move.end++) move.to++;
      for (; move.start > (previous?.move.end ?? edit.start) && free(move.from - 1, move.start - 1); move.start--)
        move.from--;
      if (move.start === edit.start) move.target = edit.from;
      start = move.end - 1;

      // Runs that stay in order are one section, which the mover also edited.
      if (
        previous?.source === source &&
        previous.move.to <= move.from &&
        !taken.subarray(previous.move.to, move.from).includes(1)
      ) {
        taken.fill(1, previous.move.to, move.to);
        Object.assign(previous.move, { to: move.to, end: move.end });
      } else {
        taken.fill(1, move.from, move.to);
        previous = { move, source };
        if (moves.push(move) > MOST_MOVES) return [];
      }
    }
  }
  return moves;
}

/** Where a cut before line `position` of the base falls in the editor's text; nothing if an edit blurs it. */
function locate(position: number, base: Lines, editor: Lines, edits: Edit[]): number | undefined {
  let offset = 0;
  for (const edit of edits) {
    if (edit.from > position || (edit.from === position && !isEmpty(edit))) break;
    if (edit.to > position) return undefined;
    if (edit.from === position) {
      // Text added at the end of a section stays with it. Any other insertion could belong to either neighbour.
      const endsSection = position === base.ids.length || base.kinds[position] === "heading";
      if (!endsSection || editor.kinds[edit.start] === "heading") return undefined;
    }
    offset = edit.end - edit.to;
  }
  return position + offset;
}

function rearrange(lines: Lines, order: Span[]): Lines {
  const pick = <T>(items: T[]) => order.flatMap(({ from, to }) => items.slice(from, to));
  return toLines(pick(lines.texts), pick(lines.ids));
}

/**
 * Where one side moved lines that the other edited, makes the same moves in the base and in the editor's text, so that
 * what is left is an ordinary merge. Gives nothing if there is no such move.
 */
export function followMoves(
  base: Lines,
  mover: { lines: Lines; edits: Edit[] },
  editor: { lines: Lines; edits: Edit[] },
): { base: Lines; editor: Lines; moved: number[] } | undefined {
  const cuts = new Map([
    [0, 0],
    [base.ids.length, editor.lines.ids.length],
  ]);
  const found = findMoves(base, mover.lines, mover.edits);
  const touched = ({ from, to, target }: Move) =>
    editor.edits.some((edit) => (edit.from <= to && edit.to >= from) || edit.from === target || edit.to === target);
  if (!found.some(touched)) return undefined;
  const moves = found.filter((move) => {
    const points = [move.from, move.to, move.target];
    const [from, to, target] = points.map((point) => locate(point, base, editor.lines, editor.edits));
    // Lines that the editor deleted outright are a question, not an edit to carry along.
    if (from === undefined || to === undefined || target === undefined || allBlank(editor.lines, from, to))
      return false;
    for (const [point, place] of [
      [move.from, from],
      [move.to, to],
      [move.target, target],
    ] as const)
      if (!cuts.has(point)) cuts.set(point, place);
    return true;
  });
  if (!moves.length) return undefined;

  const order: Span[] = [];
  const points = [...cuts.keys()].sort((a, b) => a - b);
  points.forEach((point, index) => {
    for (const move of moves) if (move.target === point) order.push(move);
    const stays = !moves.some((move) => move.from <= point && point < move.to);
    if (stays) order.push({ from: point, to: points[index + 1] ?? point });
  });
  const inEditor = order.map(({ from, to }) => ({ from: cuts.get(from) ?? 0, to: cuts.get(to) ?? 0 }));
  return {
    base: rearrange(base, order),
    editor: rearrange(editor.lines, inEditor),
    moved: moves.flatMap(({ from, to }) => base.ids.slice(from, to)),
  };
}
