import type { Context } from "../merge/clashes";
import { rootOf } from "../merge/disputes";
import type { Answer } from "../merge/placement";
import { mapSides, mergeLayout, otherSide, SIDES } from "../sides";
import { anyNode, type Dispute, type Kind, type Match, VERBATIM, versionsOf } from "../tree";
import type { Clean, Side, Version } from "../types";
import { gapBetween, listMarkers } from "./spacing";

/** A piece of the merged text. One with the same `source`, `part` and text in every answer is outside all questions. */
export interface Piece {
  text: string;
  from: Clean["from"];
  source: object | undefined;
  part: number;
  dispute: Dispute | undefined;
}

/** A block as it is meant to be read: what it is, and how many blocks other than lists it is in. */
export interface Outline {
  kind: Kind;
  depth: number;
  match: Match;
}

interface Setting {
  answer: Answer;
  /** What each line starts with. */
  margin: string;
  depth: number;
  from: Clean["from"];
  dispute: Dispute | undefined;
  /** Set while writing one of the two wordings that Keep both keeps. */
  copy?: { of: Dispute; side: Side; isFirst: boolean };
}

const [GAP_AFTER, FIRST_GAP, MARKER, TAIL, TEXT] = [0, 1, 2, 3, 4];

export { MARKER };

/** The questions for which Keep both gives the whole node in each wording. */
const KEPT_TWICE = new Set(["changed", "added-alike", "columns"]);
const NEEDS_CHILDREN = new Set<Kind>(["list", "paragraph", "quote"]);

/** Writes the merged tree as it is when every question has one answer. */
class Writer {
  readonly pieces: Piece[] = [];
  readonly outline: Outline[] = [];
  private atLineStart = true;

  constructor(
    private readonly merge: Context,
    private readonly first: Side,
  ) {}

  private add(text: string, source: Piece["source"], part: number, { margin, from, dispute }: Setting): void {
    const endsLine = text ? text.endsWith("\n") : this.atLineStart;
    if (text && (margin || text.includes(VERBATIM))) {
      const indented = (line: string, index: number) => {
        if (line.startsWith(VERBATIM)) return line.slice(1);
        return index || this.atLineStart ? (line === "\n" ? margin.trimEnd() : margin) + line : line;
      };
      text = text.includes("\n")
        ? text
            .split(/(?<=\n)/)
            .map(indented)
            .join("")
        : indented(text, 0);
    }
    this.atLineStart = endsLine;
    this.pieces.push({ text, from, source, part, dispute });
  }

  private answerFor({ wording }: Match, { answer, copy }: Setting): Answer {
    return copy && wording && rootOf(wording) === copy.of ? copy.side : answer;
  }

  private childrenOf(match: Match, setting: Setting): Match[] {
    const { copy } = setting;
    const isCopied = ({ wording }: Match) => wording && rootOf(wording) === copy?.of;
    const children = this.merge.placement.childrenOf(
      match,
      match.dispute ? this.answerFor(match, setting) : setting.answer,
      this.first,
    );
    const shown = copy?.isFirst && !match.dispute ? children.filter(isCopied) : children;
    return shown.filter(
      (child) =>
        !NEEDS_CHILDREN.has(anyNode(child).kind) ||
        anyNode(child).text ||
        this.isWhole(child) ||
        this.childrenOf(child, setting).length,
    );
  }

  /** Whether neither side took a child away. */
  private isWhole = (match: Match) =>
    !!match.base && !match.dispute && !this.merge.runs.byParent.has(match) && !!match.mine && !!match.theirs;

  private originOf(match: Match, inherited: Clean["from"]): Clean["from"] {
    const [mine, theirs] = SIDES.map((side) => match[side] && this.merge.runs.arrivals.has(match[side]));
    return mine && theirs ? "both" : mine ? "mine" : theirs ? "theirs" : inherited;
  }

  write(match: Match, outer: Setting, listMarker?: string): void {
    const versions = versionsOf(match);
    const { kind } = versions.base;
    const answer = this.answerFor(match, outer);
    const isAsked = match.wording ?? (answer === "base" && (outer.dispute ?? match.dispute));
    const chosen = isAsked && answer !== "both" ? (match[answer] ?? versions[answer]) : undefined;
    const layout = (part: "marker" | "indent" | "tail") =>
      chosen?.[part] ?? mergeLayout(mapSides(versions, (node) => node[part]));
    const setting = { ...outer, from: this.originOf(match, outer.from), dispute: outer.dispute ?? match.dispute };
    const own = match.wording ? { ...setting, dispute: match.wording } : setting;
    if (kind !== "list" && kind !== "sentence") this.outline.push({ kind, depth: setting.depth++, match });

    const marker = listMarker ?? layout("marker");
    if (marker) this.add(marker, match, MARKER, own);
    const text = chosen ? undefined : match.merged;
    if (text)
      for (const [index, part] of text.entries())
        this.add(part.text, match, TEXT + index, part.from === "base" ? own : { ...own, from: part.from });
    else
      this.add(chosen?.text ?? (match.mine && match.theirs ? versions.theirs : anyNode(match)).text, match, TEXT, own);
    if (kind === "sentence") return;

    let indent = layout("indent");
    // A number that gains a digit needs more room under it.
    if (
      listMarker &&
      !Object.values(versions).some((node) => node.marker.length === marker.length && node.indent === indent)
    )
      indent = indent.includes("\t")
        ? indent
        : " ".repeat(Math.max(marker.length, indent.length + marker.length - layout("marker").length));
    const inner = indent ? { ...setting, margin: setting.margin + indent } : setting;
    this.writeChildren(match, inner);
    const tail = layout("tail");
    if (tail) this.add(tail, match, TAIL, { ...inner, dispute: own.dispute });
    if (!this.atLineStart && kind === "item") this.add("\n", undefined, TAIL, own);
  }

  private writeChildren(parent: Match, setting: Setting): void {
    const { answer } = setting;
    const version: Version | undefined = answer === "both" ? undefined : answer;
    const markerOf = anyNode(parent).kind === "list" ? listMarkers(parent, parent.wording && version) : undefined;
    let [before, count] = [undefined as Match | undefined, 0];
    const disputeOf = (match?: Match) =>
      (match?.wording ?? match?.dispute) && rootOf((match?.wording ?? match?.dispute) as Dispute);
    const traceRemovals = (index: number) => {
      const old = parent.base?.children[index];
      const side = old && !old.match.dispute && SIDES.find((each) => this.merge.runs.departures[each].has(old));
      if (side) this.add("", undefined, TEXT, { ...setting, from: side });
    };
    const place = (match: Match, inner: Setting) => {
      const [left, right] = [disputeOf(before), disputeOf(match)];
      const gap = gapBetween(parent, before, match, left || right ? version : undefined);
      // The gap between two questions keeps them apart, though each answer has other nodes around it.
      if (before && left !== right) this.add(gap, left ?? before, GAP_AFTER, setting);
      else if (gap || left)
        this.add(gap, before ?? parent, before ? GAP_AFTER : FIRST_GAP, left ? { ...setting, dispute: left } : setting);
      this.write(match, inner, markerOf?.(match, count++));
      before = match;
      if (match.base && match.base.parent === parent.base) traceRemovals(match.base.index + 1);
    };
    traceRemovals(0);
    for (const match of this.childrenOf(parent, setting)) {
      const wording = match.wording && rootOf(match.wording);
      const twice =
        answer === "both" &&
        wording &&
        !setting.copy &&
        match.mine &&
        match.theirs &&
        (KEPT_TWICE.has(wording.reason) ||
          match.mine.kind === "code" ||
          (!match.merged && match.mine.key !== match.theirs.key)) &&
        match.mine.content !== match.theirs.content;
      if (!twice) place(match, setting);
      else
        for (const side of [otherSide(this.first), this.first]) {
          // Front matter can hold one value, so the other is kept as a comment.
          const margin =
            side === this.first && match.mine?.kind === "field" && match.mine.name
              ? `${setting.margin}# `
              : setting.margin;
          place(match, {
            ...setting,
            margin,
            dispute: side === this.first ? setting.dispute : wording,
            copy: { of: wording, side, isFirst: side !== this.first },
          });
        }
    }
  }
}

export function render(merge: Context, answer: Answer, first: Side): { pieces: Piece[]; outline: Outline[] } {
  const writer = new Writer(merge, first);
  writer.write(merge.nodes.base[0]?.match as Match, { answer, margin: "", depth: 0, from: "base", dispute: undefined });
  return writer;
}
