import { cellsOf, headRows, splitRow } from "../parse/cells";
import { clean, mapSides, otherSide, SIDES, whoChanged } from "../sides";
import { type Match, type Node, versionsOf } from "../tree";
import type { Clean, Side, Sides } from "../types";
import type { WordMerger } from "../words/merge-words";

const headings = (table: Node) => cellsOf(headRows(table.text)[0] ?? "");

/** For each of a side's columns, the base's column or -1. Nothing if its columns stand as they did. */
export function rearrangedColumns({ base, ...sides }: Match, side: Side): number[] | undefined {
  const now = sides[side];
  if (base?.kind !== "table" || !now || base.name === now.name) return undefined;
  const [before, after] = [headings(base), headings(now)];
  const columnOf = new Map(before.map((heading, column) => [heading, column]));
  const columns = after.map((heading, column) => (heading === before[column] ? column : (columnOf.get(heading) ?? -1)));
  return after.length === before.length && columns.every((old, column) => old < 0 || old === column)
    ? undefined
    : columns;
}

/** Merges a row that both sides changed, cell by cell, into the columns and padding of the side `into`. */
function mergeCells(
  rows: Sides,
  into: Side,
  columns: number[] | undefined,
  mergeWords: WordMerger,
): Clean[] | undefined {
  const other = otherSide(into);
  const split = mapSides(rows, splitRow);
  const [olds, own, others] = [split.base.cells, split[into].cells, split[other].cells];
  if (olds.length !== others.length || own.length !== (columns ?? olds).length) return undefined;
  const kept = new Set(columns);
  if (columns && olds.some((cell, column) => !kept.has(column) && cell.trim() !== others[column]?.trim()))
    return undefined;
  const parts: (Clean | Clean[])[] = [clean(split[into].start, "base")];
  for (const [column, cell] of own.entries()) {
    const old = columns?.[column] ?? column;
    const cells = { base: olds[old] ?? "", [other]: others[old] ?? "", [into]: cell } as unknown as Sides;
    const trimmed = mapSides(cells, (text) => text.trim());
    const from = whoChanged(trimmed);
    const merged = from ? [clean(from === other ? cells[other] : cell, from)] : mergeWords(trimmed);
    if (!merged) return undefined;
    const padding = clean(from ? "" : " ", "base");
    parts.push(clean(column ? "|" : "", "base"), padding, merged, padding);
  }
  return [...parts.flat(), clean(split[into].end, "base")];
}

/** Merges a row, or a table's head, that both sides changed. */
export function mergeRows(match: Match, mergeWords: WordMerger): Clean[] | undefined {
  const nodes = versionsOf(match);
  const table = nodes.base.kind === "table" ? match : (nodes.base.parent as Node).match;
  const rearranged = SIDES.filter((side) => rearrangedColumns(table, side));
  if (rearranged.length > 1) return undefined;
  const into = rearranged[0] ?? "theirs";
  const lines = mapSides(nodes, ({ text }) => headRows(text));
  const merged = lines.base.map((_, line) => {
    const rows = mapSides(lines, (each) => each[line] ?? "");
    // Dashes differ in number whenever a table is re-aligned.
    const changed = line && whoChanged(mapSides(rows, (row) => cellsOf(row).join().replace(/-+/g, "-")));
    if (changed) return [clean(rows[changed === otherSide(into) ? changed : into], changed)];
    return mergeCells(rows, into, rearrangedColumns(table, into), mergeWords);
  });
  return merged.every((parts) => !!parts) ? merged.flat() : undefined;
}
