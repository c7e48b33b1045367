import { type DiffPart, diffWords, type Text } from "@/lib/merge";
import { splitsCharacter } from "@/lib/merge/characters";

/** Whole lines where it can be, and always short enough to draw within a frame. */
export interface TextRow {
  kind: "same" | "changed";
  parts: DiffPart[];
}

/** Unchanged lines, far from any change. */
interface Fold {
  kind: "fold";
  text: string;
  lines: number;
}

export type Row = TextRow | Fold;

export interface Comparison {
  /** Missing when the title is unchanged. */
  title?: TextRow;
  body: Row[];
  changed: boolean;
}

const longestPiece = 2000;
const mostLinesInPiece = 30;
const contextLines = 2;
const fewestFoldedLines = 4;
const longestContextLine = 600;

/** Cuts at a line end, else at a space, else between characters. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + longestPiece);
    const lines = window.split("\n", mostLinesInPiece + 1);
    const isRest = start + window.length === text.length && lines.length <= mostLinesInPiece;
    const wholeLines = lines.slice(0, -1).reduce((sum, line) => sum + line.length + 1, 0);
    let length = isRest ? window.length : wholeLines || window.lastIndexOf(" ") + 1 || window.length;
    while (length < 2 * longestPiece && cutsCharacter(text, start + length)) length++;
    pieces.push(text.slice(start, start + length));
    start += length;
  }
  return pieces;
}

const cutsCharacter = (text: string, at: number) =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff || splitsCharacter(text, at);

export const unchangedRows = (text: string): TextRow[] =>
  piecesOf(text).map((piece) => ({ kind: "same", parts: [{ kind: "same", text: piece }] }));

/** Whole unchanged lines, of which a few stay in view beside each change. */
function foldedRows(text: string, { first, last }: { first: boolean; last: boolean }): Row[] {
  const lines = text.split(/(?<=\n)/).flatMap((line) => (line.length > longestPiece ? piecesOf(line) : line));
  const context = (near: string[]) => (near.some((line) => line.length > longestContextLine) ? 1 : contextLines);
  const start = first ? 0 : context(lines.slice(0, contextLines));
  const end = lines.length - (last ? 0 : context(lines.slice(-contextLines)));
  if (end - start < fewestFoldedLines) return unchangedRows(text);
  return [
    ...unchangedRows(lines.slice(0, start).join("")),
    { kind: "fold", text: lines.slice(start, end).join(""), lines: end - start },
    ...unchangedRows(lines.slice(end).join("")),
  ];
}

/** Gathers parts into changed rows, and ends a row wherever both sides end a line. */
class Rows {
  readonly all: Row[] = [];
  private parts: DiffPart[] = [];
  private length = 0;
  private midLine = { removed: false, added: false };

  get isOpen() {
    return this.parts.length > 0;
  }

  add(...parts: DiffPart[]) {
    for (const part of parts.filter(({ text }) => text)) {
      this.parts.push(part);
      this.length += part.text.length;
      const sides = part.kind === "same" ? (["removed", "added"] as const) : [part.kind];
      for (const side of sides) this.midLine[side] = !part.text.endsWith("\n");
    }
    if (this.length >= longestPiece || !(this.midLine.removed || this.midLine.added)) this.end();
  }

  end() {
    const kind = this.parts.every((part) => part.kind === "same") ? "same" : "changed";
    if (this.isOpen) this.all.push({ kind, parts: this.parts });
    this.parts = [];
    this.length = 0;
    this.midLine = { removed: false, added: false };
  }
}

function addSame(rows: Rows, text: string, place: { first: boolean; last: boolean }) {
  // What comes before the first line end, and after the last, shares its line with a change.
  const start = rows.isOpen ? text.indexOf("\n") + 1 || text.length : 0;
  const end = place.last ? text.length : Math.max(start, text.lastIndexOf("\n") + 1);
  const addToLine = (text: string) => {
    for (const piece of piecesOf(text)) rows.add({ kind: "same", text: piece });
  };
  addToLine(text.slice(0, start));
  if (end > start) for (const row of foldedRows(text.slice(start, end), place)) rows.all.push(row);
  addToLine(text.slice(end));
}

/** Pairs a long removal with what replaces it piece by piece, so that they stand side by side. */
function addChange(rows: Rows, removed: string, added: string) {
  const [old, now] = [piecesOf(removed), piecesOf(added)];
  for (let index = 0; index < Math.max(old.length, now.length); index++) {
    if (index > 0) rows.end();
    rows.add({ kind: "removed", text: old[index] ?? "" }, { kind: "added", text: now[index] ?? "" });
  }
}

function rowsOf(parts: DiffPart[]): Row[] {
  const rows = new Rows();
  for (const [index, { kind, text }] of parts.entries()) {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if (kind === "same") addSame(rows, text, { first: !previous, last: !next });
    else if (kind === "removed") addChange(rows, text, next?.kind === "added" ? next.text : "");
    else if (previous?.kind !== "removed") addChange(rows, "", text);
  }
  rows.end();
  return rows.all;
}

/** What changed between two texts, word by word, laid out in rows. */
export function compare(before: Text, after: Text): Comparison {
  const retitled = before.title !== after.title;
  return {
    title: retitled ? { kind: "changed", parts: diffWords(before.title, after.title) } : undefined,
    body: before.body === after.body ? unchangedRows(after.body) : rowsOf(diffWords(before.body, after.body)),
    changed: retitled || before.body !== after.body,
  };
}
