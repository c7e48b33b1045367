import type { Chunk, Conflict, Sides, Text, TextMerge } from "@/lib/merge";
import { type DiffPart, diffWords, type ItemMerge, mergedText, mergeItem } from "@/lib/merge";

export type FieldName = keyof Text;
export type Author = "mine" | "theirs" | "both";

/** A run of the merged text, or of text that the merge takes out. */
export type Span = DiffPart & { by?: Author };

export interface Overlap {
  kind: "overlap";
  /** The same for the same disagreement in a later merge, so that its choice carries over. */
  key: string;
  field: FieldName;
  conflict: Conflict;
  /** A few characters from each side of it. Empty where the text starts or ends. */
  neighbours: { before: string; after: string };
  marked: { mine: DiffPart[]; theirs: DiffPart[] };
  /** The rest of the overlap's line. */
  before: Span[];
  after: Span[];
}

export type Passage =
  { kind: "unchanged"; text: string } | { kind: "combined"; spans: Span[]; authors: Author[] } | Overlap;

/** A merge, laid out for a person to read. */
export interface Review {
  merge: ItemMerge;
  title: Passage[];
  body: Passage[];
  overlaps: Overlap[];
}

export type Reviewer = (sides: Sides<Text>) => Promise<Review>;

const neighbourLength = 16;

function neighboursOf(chunks: Chunk[], at: number): Overlap["neighbours"] {
  const textOf = (chunk: Chunk) => (chunk.kind === "clean" ? chunk.text : chunk.mine || chunk.theirs);
  const before = chunks.slice(Math.max(0, at - 3), at).map((chunk) => textOf(chunk).slice(-neighbourLength));
  const after = chunks.slice(at + 1, at + 4).map((chunk) => textOf(chunk).slice(0, neighbourLength));
  return { before: before.join(""), after: after.join("") };
}

/** The merged text as spans and overlaps, found by comparing it with the base while each overlap holds its base text. */
function* piecesOf(field: FieldName, base: string, merge: TextMerge): Generator<Span | Overlap> {
  const parts = diffWords(
    base,
    mergedText(merge, (sides) => sides.base),
  );
  const repeats = new Map<string, number>();
  let [index, used] = [0, 0];
  function* take(length: number, by?: Author): Generator<Span> {
    for (let part = parts[index]; part; part = parts[index]) {
      if (part.kind === "removed") {
        // A removal on a border belongs to the changed chunk beside it.
        if (length === 0 && !by) return;
        yield { ...part, by };
        index++;
        continue;
      }
      if (length === 0) return;
      const text = part.text.slice(used, used + length);
      yield { kind: part.kind, text, by };
      length -= text.length;
      used += text.length;
      if (used === part.text.length) [index, used] = [index + 1, 0];
    }
  }

  let lastAuthor: Author | undefined;
  const authors = merge.chunks.map((chunk) =>
    chunk.kind === "clean" && chunk.from !== "base" ? chunk.from : undefined,
  );
  for (const [at, chunk] of merge.chunks.entries()) {
    if (chunk.kind === "clean") {
      // Repeated words can slide a change just outside its chunk.
      const nearest = authors[at] ?? authors[at + 1] ?? lastAuthor;
      for (const span of take(chunk.text.length, authors[at])) yield { ...span, by: nearest };
      lastAuthor = authors[at] ?? lastAuthor;
      continue;
    }
    Array.from(take(chunk.base.length));
    const { mine, theirs } = chunk;
    const content = JSON.stringify([field, chunk.base, mine, theirs]);
    repeats.set(content, (repeats.get(content) ?? 0) + 1);
    const key = `${repeats.get(content)}${content}`;
    const marked = { mine: diffWords(chunk.base, mine), theirs: diffWords(chunk.base, theirs) };
    const neighbours = neighboursOf(merge.chunks, at);
    yield { kind: "overlap", key, field, conflict: chunk, neighbours, marked, before: [], after: [] };
  }
  yield* take(Number.POSITIVE_INFINITY, lastAuthor);
}

const endsLine = ({ mine, theirs }: Sides) => [mine, theirs].every((side) => !side || side.endsWith("\n"));

function addLine(passages: Passage[], spans: Span[]) {
  const last = passages.at(-1);
  const changes = spans.filter((span) => span.kind !== "same");
  if (changes.length === 0) {
    const text = spans.map((span) => span.text).join("");
    if (last?.kind === "unchanged") last.text += text;
    else if (text) passages.push({ kind: "unchanged", text });
    return;
  }
  const authors = [...new Set(changes.flatMap((span) => span.by ?? []))].sort();
  if (last?.kind === "combined" && String(last.authors) === String(authors))
    for (const span of spans) last.spans.push(span);
  else passages.push({ kind: "combined", spans, authors });
}

function passagesOf(field: FieldName, base: string, merge: TextMerge): Passage[] {
  const passages: Passage[] = [];
  let line: Span[] = [];
  let overlapInLine: Overlap | undefined;
  const endLine = () => {
    if (overlapInLine) overlapInLine.after = line;
    else addLine(passages, line);
    [line, overlapInLine] = [[], undefined];
  };
  for (const piece of piecesOf(field, base, merge)) {
    if (piece.kind === "overlap") {
      if (overlapInLine) overlapInLine.after = line;
      piece.before = line;
      passages.push(piece);
      [line, overlapInLine] = [[], endsLine(piece.conflict) ? undefined : piece];
      continue;
    }
    for (const text of piece.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      line.push({ ...piece, text });
      if (text.endsWith("\n")) endLine();
    }
  }
  endLine();
  return passages;
}

export function review(sides: Sides<Text>): Review {
  const merge = mergeItem(sides);
  const title = passagesOf("title", sides.base.title, merge.title);
  const body = passagesOf("body", sides.base.body, merge.body);
  return { merge, title, body, overlaps: [...title, ...body].filter((passage) => passage.kind === "overlap") };
}
