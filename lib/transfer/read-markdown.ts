import { type Collection, isCollection, parsePositiveInteger } from "@/lib/contract/collections";
import { fitsBodyLimit, fitsCharacters, title as titleSchema } from "@/lib/contract/fields";
import type { Visibility } from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { decodeText } from "./decode";
import { type FrontMatterField, splitFrontMatter, textOf } from "./front-matter";
import { firstHeading } from "./heading";
import { countLineEnds } from "./locate-overlaps";
import { tooLarge, Unreadable } from "./unreadable";

export interface MarkdownFile {
  collection: Collection;
  visibility: Visibility;
  title: string;
  body: string;
  /** The version that the file was exported from, when that was in this workspace. */
  origin?: { id: number; version: number; hasTitle: boolean; linesAbove: number };
}

const identifyingKeys = ["workspace", "collection", "id", "version"];
const ourKeys = ["title", ...identifyingKeys, "visibility"];
const holdsNul =
  "It holds NUL characters: it is UTF-32, UTF-16 without a byte-order mark, or not text. Save it as UTF-8.";

export const importAsNew = "To import the file as a new item, change its workspace line to `workspace: none`.";

function shortened(title: string): string {
  if (fitsCharacters(title, limits.titleCharacters)) return title;
  return `${[...title].slice(0, limits.titleCharacters - 1).join("")}…`;
}

function titleFrom(markdown: string, path: string): string {
  const stem = path.replace(/^.*\//s, "").replace(/\.[^.]*$/, "");
  // macOS hands over accents as separate marks.
  return shortened(firstHeading(markdown) ?? (stem.normalize().trim() || "Untitled"));
}

/** Fields that someone added to our front matter stay with the text. */
function bodyOfExport(fields: FrontMatterField[], rest: string): string {
  const added = fields.flatMap(({ key, source }) => (ourKeys.includes(key ?? "") ? [] : source)).join("");
  const body = added.trim() ? `---\n${added}---\n${rest}` : rest;
  // We write front matter with LF, so a CR there shows that an editor converted the whole file.
  return fields[0]?.source.includes("\r") ? toLineFeeds(body) : body;
}

function numberIn(fields: FrontMatterField[], key: string): number {
  const number = parsePositiveInteger(textOf(fields, key));
  if (number === undefined) throw new Unreadable(`The ${key} in its front matter is not a positive whole number.`);
  return number;
}

/** Also finds our lines in front matter that was broken by hand: a slip there must not show the text to the team. */
const isMarkedPrivate = (text: string) => /^version: \d+\s+visibility: private\s/m.test(text.slice(0, 8192));

/**
 * Refuses an export from this workspace whose front matter was pushed down or broken. As a new item it would be a
 * duplicate, and as an update it could put notes that only quote the export into someone else's item.
 */
function refuseDisplacedExport(text: string, workspace: string) {
  const lines = toLineFeeds(text).split("\n");
  let isInCode = false;
  for (const [index, line] of lines.entries()) {
    if (/^ {0,3}(```|~~~)/.test(line)) isInCode = !isInCode;
    if (isInCode || !line.includes(workspace) || !/^\s*workspace\s*:/i.test(line)) continue;
    if (!lines.slice(Math.max(0, index - 8), index + 8).some((near) => /^\s*version\s*:/i.test(near))) continue;
    throw new Unreadable(
      `It was exported from here, but its front matter, between two \`---\` lines, is not the first thing in it. Move any text above or inside the front matter below it. ${importAsNew}`,
    );
  }
}

export function readMarkdown(path: string, bytes: Uint8Array, workspace: string): MarkdownFile {
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new Unreadable(holdsNul);
  const { fields, rest } = splitFrontMatter(text) ?? { fields: [], rest: text };
  const collection = textOf(fields, "collection");
  const isFromHere = textOf(fields, "workspace") === workspace;
  if (isFromHere && !isCollection(collection)) {
    throw new Unreadable("The collection in its front matter must be documents or articles.");
  }
  const isExport =
    isFromHere || (isCollection(collection) && identifyingKeys.every((key) => fields.some((one) => one.key === key)));
  if (!isExport && text.includes(workspace)) refuseDisplacedExport(text, workspace);

  const stated = textOf(fields, "title") ?? "";
  const hasTitle = stated.trim() !== "";
  const title = hasTitle ? (isExport ? stated : shortened(stated)) : titleFrom(toLineFeeds(rest), path);
  const fault = titleSchema.safeParse(title).error?.issues[0];
  if (fault) throw new Unreadable(`Its title ${fault.message}.`);
  const body = isExport ? bodyOfExport(fields, rest) : toLineFeeds(text);
  if (!fitsBodyLimit(body)) throw tooLarge();

  const visibility = textOf(fields, "visibility")?.toLowerCase();
  const isPrivate = isExport ? (visibility ?? "team") !== "team" : visibility === "private" || isMarkedPrivate(text);
  return {
    collection: isCollection(collection) ? collection : "documents",
    visibility: isPrivate ? "private" : "team",
    title,
    body,
    origin: isFromHere
      ? {
          id: numberIn(fields, "id"),
          version: numberIn(fields, "version"),
          hasTitle,
          linesAbove: countLineEnds(text) - countLineEnds(body),
        }
      : undefined,
  };
}
