import type { Db } from "@/db/dialect";
import type { ItemHead } from "@/db/queries/items";
import type { CommentRow } from "@/db/review/comments";
import { findOnce } from "@/lib/content/parts/occurrences";
import type { ItemRef } from "@/lib/contract/collections";
import type { CommentRequest } from "@/lib/contract/comments";
import { limits } from "@/lib/contract/limits";
import { invalidField } from "@/lib/contract/refusal";
import type { Range } from "@/lib/markdown/offsets";
import type { Workers } from "@/lib/workers/workers";
import { catchUp } from "../anchors/catch-up";
import { namedVersion } from "../reviewed";

export type Passage = Pick<CommentRow, "version" | "range_from" | "range_to" | "first_place" | "quote">;

function checkedRange(body: string, [from, to]: Range): Range {
  if (from < 0 || from >= to || to > body.length) {
    throw invalidField("range", `must have 0 ≤ from < to ≤ ${body.length}, that version's length in UTF-16 units`);
  }
  if (!body.slice(from, to).isWellFormed()) throw invalidField("range", "splits a character; count UTF-16 units");
  return [from, to];
}

function rangeOfQuote(body: string, quote: string, version: number): Range {
  const { count, range } = findOnce(body, quote);
  if (range) return range;
  const advice = count === 0 ? "Copy it exactly, with its Markdown" : "Add some of the text around it";
  throw invalidField("quote", `occurs ${count} times in version ${version}, and must occur once. ${advice}`);
}

function quoteOf(body: string, [from, to]: Range) {
  if (to - from <= limits.quoteCharacters) return body.slice(from, to);
  return `${body.slice(from, from + limits.quoteCharacters).replace(/\p{Surrogate}$/u, "")}…`;
}

/** What a new comment is about: a passage of one version, or none. */
export async function passageOf(
  db: Db,
  workers: Workers,
  ref: ItemRef,
  item: ItemHead,
  request: CommentRequest,
): Promise<Passage> {
  const { range, quote } = request;
  const version = request.version ?? item.version;
  if (range && request.version == null)
    throw invalidField("version", "is required with range, which counts in its body");
  if (!range && !quote)
    return { version: item.version, range_from: null, range_to: null, first_place: null, quote: null };
  if (request.reply_to != null || request.suggestion != null) {
    throw invalidField(range ? "range" : "quote", "cannot go with reply_to or suggestion, which say what it is about");
  }
  const { body } = await namedVersion(db, ref, item, "version", version);
  const [from, to] = range ? checkedRange(body, range) : rangeOfQuote(body, quote as string, version);
  if (range && quote && quote !== body.slice(from, to)) {
    throw invalidField("range", `does not hold \`quote\` in version ${version}; count UTF-16 units`);
  }
  const [place] = await catchUp(db, workers, item.key, [{ version, range: [from, to] }], item.version);
  return {
    version,
    range_from: from,
    range_to: to,
    first_place: JSON.stringify(place),
    quote: quoteOf(body, [from, to]),
  };
}
