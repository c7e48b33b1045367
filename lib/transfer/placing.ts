import { pathProblem } from "@/lib/paths";
import { pathInWorkspace } from "./names";
import { TakenPaths } from "./taken-paths";

export interface Placed {
  /** The path that its place in the folder or zip stands for, by which links name it. */
  wanted: string;
  /** The path that it gets. */
  target: string;
  note?: string;
}

const clash =
  "Another in this import has the same path, or one that differs only in case or accents, so it was given a number.";

/** Gives each a valid path of its own. The order of a folder or zip plays no part, so the paths are the same each time. */
export function place(files: (Placed & { path: string })[]) {
  const taken = new TakenPaths();
  for (const file of files) {
    const problem = pathProblem(file.wanted);
    if (problem) file.note = `${problem} It was given the nearest valid one.`;
    file.target = pathInWorkspace(file.wanted);
    taken.reserveFoldersOf(file.target);
  }
  const compare = (a: string, b: string) => Number(a > b) - Number(a < b);
  const ordered = [...files].sort(
    (a, b) => Number(!!a.note) - Number(!!b.note) || compare(a.target, b.target) || compare(b.path, a.path),
  );
  // Numbers are given last, so that none takes the path of a file that is really named so.
  const clashing = ordered.filter((file) => !(taken.isFree(file.target) && taken.take(file.target)));
  for (const file of clashing) Object.assign(file, { target: taken.take(file.target), note: file.note ?? clash });
}
