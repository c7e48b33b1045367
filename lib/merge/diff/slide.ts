import { type Edit, shifted } from "./sequence";

export interface Sequence {
  ids: number[];
  /** How natural a place the position is for an edit to start or end. Higher is better. */
  seam(position: number): number;
}

/** The items that a pure insertion or removal holds. A replacement cannot slide. */
function heldRun(edit: Edit, before: Sequence, after: Sequence) {
  if (edit.from === edit.to) return { sequence: after, first: edit.start, last: edit.end };
  if (edit.start === edit.end) return { sequence: before, first: edit.from, last: edit.to };
  return undefined;
}

function slideUp(edits: Edit[], before: Sequence, after: Sequence): Edit[] {
  const slid: Edit[] = [];
  for (let edit of edits) {
    for (let run = heldRun(edit, before, after); run; run = heldRun(edit, before, after)) {
      const { ids } = run.sequence;
      const previous = slid.at(-1);
      const room = edit.from - (previous?.to ?? 0);
      let by = 0;
      while (by < room && ids[run.first - by - 1] === ids[run.last - by - 1]) by++;
      edit = shifted(edit, -by);
      if (!previous || by < room || heldRun(previous, before, after)?.sequence !== run.sequence) break;
      slid.pop();
      edit = { ...edit, from: previous.from, start: previous.start };
    }
    slid.push(edit);
  }
  return slid;
}

/**
 * An insertion or removal among repeated items could be said to stand in several places. Moves each to the last of
 * its most natural ones, so that the same edit by two people is seen as the same.
 */
export function slideEdits(edits: Edit[], before: Sequence, after: Sequence): Edit[] {
  let limit = before.ids.length;
  const slideDown = (edit: Edit) => {
    const run = heldRun(edit, before, after);
    let [best, bestSeam] = [0, -1];
    for (let by = 0; run && edit.to + by <= limit; by++) {
      const { sequence, first, last } = run;
      const seam = sequence.seam(first + by) + sequence.seam(last + by);
      if (seam >= bestSeam) [best, bestSeam] = [by, seam];
      if (sequence.ids[first + by] !== sequence.ids[last + by]) break;
    }
    limit = edit.from + best;
    return shifted(edit, best);
  };
  return slideUp(edits, before, after).reverse().map(slideDown).reverse();
}
