import { type DiffPart, diffWords, type Text } from "@/lib/merge";
import { firstsOfMoves } from "./moves";

/** What a reviewer takes or leaves as one: the edits in a sentence, or a run of added or removed lines. */
export interface SuggestedChange {
  kind: "change";
  /** Counts from 1, through the title and then the body. The places of a move share their number and their keys. */
  number: number;
  isMove?: boolean;
  parts: DiffPart[];
  /** It is known by any of these in a comparison with a later text, so that the choice carries over. */
  keys: string[];
}

type Piece = { kind: "same"; text: string } | SuggestedChange;

/** Whole lines, with changes in them or without. */
export type Block = { kind: "unchanged"; text: string } | { kind: "changed"; pieces: Piece[] };

export interface Changes {
  title: Block[];
  body: Block[];
  /** One for each choice: of a move, its first place. */
  all: SuggestedChange[];
}

/** The keys of the changes that are not wanted. */
export type LeftOut = ReadonlySet<string>;

const partsChanges = (between: string) =>
  between.includes("\n") || (/[.!?]\s|[。！？]/.test(between) && /\p{L}/u.test(between));

function piecesOf(before: string, after: string): Piece[] {
  const pieces: Piece[] = [];
  const parts = diffWords(before, after);
  for (const [index, part] of parts.entries()) {
    const last = pieces.at(-1);
    const staysApart = last?.kind !== "change" || index === parts.length - 1 || partsChanges(part.text);
    if (part.kind === "same" && staysApart) pieces.push({ kind: "same", text: part.text });
    else if (last?.kind === "change") last.parts.push(part);
    else pieces.push({ kind: "change", number: 0, parts: [part], keys: [] });
  }
  return pieces;
}

export const textWithout = (parts: DiffPart[], kind: "added" | "removed") =>
  parts.map((part) => (part.kind === kind ? "" : part.text)).join("");

const endsLine = ({ parts }: SuggestedChange) =>
  [textWithout(parts, "added"), textWithout(parts, "removed")].every((text) => !text || text.endsWith("\n"));

function blocksOf(pieces: Piece[]): Block[] {
  const blocks: Block[] = [];
  let line: Piece[] = [];
  const endBlock = () => {
    if (line.length > 0) blocks.push({ kind: "changed", pieces: line });
    line = [];
  };
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === "change") {
      const isWholeLines = line.length === 0 && endsLine(piece);
      line.push(piece);
      if (isWholeLines) endBlock();
      continue;
    }
    const { text } = piece;
    const from = line.length > 0 ? text.indexOf("\n") + 1 || text.length : 0;
    const to = index === pieces.length - 1 ? text.length : Math.max(from, text.lastIndexOf("\n") + 1);
    if (from > 0) line.push({ kind: "same", text: text.slice(0, from) });
    if (text.includes("\n")) endBlock();
    if (to > from) blocks.push({ kind: "unchanged", text: text.slice(from, to) });
    if (to < text.length) line.push({ kind: "same", text: text.slice(to) });
  }
  endBlock();
  return blocks;
}

const sameAt = (pieces: Piece[], index: number) => (pieces[index]?.kind === "same" ? pieces[index].text : "");

const contextLength = 40;

/** A change is known by its words if no other has them, and by those with the text around them. */
function giveKeys(field: keyof Text, pieces: Piece[]) {
  const counts = new Map<string, number>();
  const count = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);
  const found = pieces.flatMap((change, index) => {
    if (change.kind !== "change") return [];
    const words = JSON.stringify([field, change.parts.filter(({ kind }) => kind !== "same")]);
    const before = sameAt(pieces, index - 1)
      .slice(-contextLength)
      .trimEnd()
      .split("\n")
      .at(-1);
    const after = sameAt(pieces, index + 1)
      .slice(0, contextLength)
      .split("\n")[0];
    const placed = JSON.stringify([words, before, after]);
    count(words);
    change.keys.push(`${count(placed)}${placed}`);
    return { change, words };
  });
  for (const { change, words } of found) if (counts.get(words) === 1) change.keys.push(words);
}

/** Half of a move would lose its text or double it, so the places of one are one choice. */
function choicesAmong(pieces: Piece[], counted: number): SuggestedChange[] {
  const places = pieces.flatMap((change, index) => {
    if (change.kind !== "change") return [];
    const [old, now] = [textWithout(change.parts, "added"), textWithout(change.parts, "removed")];
    return { change, old, now, lead: sameAt(pieces, index - 1), trail: sameAt(pieces, index + 1) };
  });
  const firsts = firstsOfMoves(places);
  const choices: SuggestedChange[] = [];
  for (const [index, { change }] of places.entries()) {
    const first = places[firsts[index] as number]?.change as SuggestedChange;
    if (first === change) change.number = counted + choices.push(change);
    else
      for (const end of [first, change]) Object.assign(end, { number: first.number, keys: first.keys, isMove: true });
  }
  return choices;
}

export function changesFrom(current: Text, suggested: Text): Changes {
  const [title, body] = [piecesOf(current.title, suggested.title), piecesOf(current.body, suggested.body)];
  giveKeys("title", title);
  giveKeys("body", body);
  const inTitle = choicesAmong(title, 0);
  const all = [...inTitle, ...choicesAmong(body, inTitle.length)];
  return { title: blocksOf(title), body: blocksOf(body), all };
}

export const isLeftOut = ({ keys }: SuggestedChange, leftOut: LeftOut) => keys.some((key) => leftOut.has(key));

export function withChoice(leftOut: LeftOut, changes: SuggestedChange[], isTaken: boolean): LeftOut {
  const next = new Set(leftOut);
  for (const key of changes.flatMap(({ keys }) => keys)) next[isTaken ? "delete" : "add"](key);
  return next;
}

/** What the screen shows of a piece. A change that is left out shows the text that stays. */
export function shownParts(piece: Piece, leftOut: LeftOut): DiffPart[] {
  if (piece.kind === "same") return [piece];
  return isLeftOut(piece, leftOut) ? [{ kind: "same", text: textWithout(piece.parts, "added") }] : piece.parts;
}

/** The text to save: all that is shown, but for what is struck through. */
export function acceptedText(changes: Changes, leftOut: LeftOut): Text {
  const textOf = (block: Block) =>
    block.kind === "unchanged"
      ? block.text
      : textWithout(
          block.pieces.flatMap((piece) => shownParts(piece, leftOut)),
          "removed",
        );
  return { title: changes.title.map(textOf).join(""), body: changes.body.map(textOf).join("") };
}
