import { type Collection, isCollection, parsePositiveInteger } from "@/lib/contract/collections";
import { fitsBodyLimit, fitsCharacters, title as titleSchema } from "@/lib/contract/fields";
import type { Visibility } from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import type { LinkUpdate } from "@/lib/links/respell";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { nameOf } from "@/lib/paths";
import { datesIn, type StatedDates } from "./dates";
import { decodeText } from "./decode";
import { splitFrontMatter, textOf } from "./front-matter";
import { openingHeading } from "./heading";
import { countLineEnds } from "./locate-overlaps";
import { readRespellings } from "./respellings";
import { readStamp, type Stamp } from "./stamp";
import { tooLarge, Unreadable } from "./unreadable";

export interface MarkdownFile {
  collection: Collection;
  visibility: Visibility;
  title: string;
  body: string;
  dates: StatedDates;
  /** What an export calls it, such as `documents/12`. */
  exportedAs?: string;
  /** The version that the file was exported from, when that was in this workspace. */
  origin?: { id: number; version: number; hasTitle: boolean; linesAbove: number; respelled?: LinkUpdate[] };
}

export const holdsNul =
  "It holds NUL characters: it is UTF-32, UTF-16 without a byte-order mark, or not text. Save it as UTF-8.";

export const importAsNew =
  "To import the file as a new item, change its workspace line to `workspace: none`, and give it a name that no page has.";

function shortened(title: string): string {
  if (fitsCharacters(title, limits.titleCharacters)) return title;
  return `${[...title].slice(0, limits.titleCharacters - 1).join("")}…`;
}

function titleFrom(markdown: string, path: string): string {
  const stem = nameOf(path).replace(/\.[^.]*$/, "");
  // macOS hands over accents as separate marks.
  return shortened(openingHeading(markdown) ?? (stem.normalize().trim() || "Untitled"));
}

/** The title that an import gives a file with this text, unless it is an export. */
export function titleOf(text: string, path: string, block = splitFrontMatter(text)): string {
  const stated = textOf(block, "title") ?? "";
  return stated.trim() === "" ? titleFrom(toLineFeeds(block?.rest ?? text), path) : shortened(stated);
}

function numberIn(stamp: Stamp, key: "id" | "version"): number {
  const number = parsePositiveInteger(stamp.get(key));
  if (number === undefined) throw new Unreadable(`The ${key} in its front matter is not a positive whole number.`);
  return number;
}

/** Also finds our lines in front matter that was broken by hand: a slip there must not show the text to the team. */
const isMarkedPrivate = (text: string) =>
  /^(?:keepboth_)?version(?::| =) \d+\s+(?:keepboth_)?visibility(?::| =) "?private\b/m.test(text.slice(0, 8192));

/**
 * Refuses an export from this workspace whose front matter was pushed down or broken. As a new item it would be a
 * duplicate, and as an update it could put notes that only quote the export into someone else's item.
 */
function refuseDisplacedExport(text: string, workspace: string) {
  const lines = toLineFeeds(text).split("\n");
  let isInCode = false;
  for (const [index, line] of lines.entries()) {
    if (/^ {0,3}(```|~~~)/.test(line)) isInCode = !isInCode;
    if (isInCode || !line.includes(workspace) || !/^\s*(?:keepboth_)?workspace\s*[:=]/i.test(line)) continue;
    if (!lines.slice(Math.max(0, index - 8), index + 8).some((near) => /^\s*(?:keepboth_)?version\s*[:=]/i.test(near)))
      continue;
    throw new Unreadable(
      `It was exported from here, but its front matter, between two \`---\` lines, is not the first thing in it. Move any text above or inside the front matter below it. ${importAsNew}`,
    );
  }
}

export function readMarkdown(path: string, bytes: Uint8Array, workspace: string): MarkdownFile {
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new Unreadable(holdsNul);
  const block = splitFrontMatter(text);
  const found = block && readStamp(block);
  const collection = found?.get("collection");
  const isFromHere = found?.get("workspace") === workspace;
  if (isFromHere && !isCollection(collection)) {
    throw new Unreadable("The collection in its front matter must be documents or articles.");
  }
  const stamp = isFromHere || (isCollection(collection) && found?.isWhole) ? found : undefined;
  if (!stamp && text.includes(workspace)) refuseDisplacedExport(text, workspace);

  const stated = stamp?.get("title") ?? "";
  const hasTitle = stated.trim() !== "";
  const exportedTitle = () => (hasTitle ? stated : titleFrom(toLineFeeds(block?.rest ?? text), path));
  const title = stamp ? exportedTitle() : titleOf(text, path, block);
  const fault = titleSchema.safeParse(title).error?.issues[0];
  if (fault) throw new Unreadable(`Its title ${fault.message}.`);
  const body = stamp ? stamp.body() : toLineFeeds(text);
  if (!fitsBodyLimit(body)) throw tooLarge();

  const visibility = found?.get("visibility")?.toLowerCase();
  const isPrivate = stamp ? (visibility ?? "team") !== "team" : visibility === "private" || isMarkedPrivate(text);
  const created = stamp?.get("created");
  return {
    collection: isCollection(collection) ? collection : "documents",
    visibility: isPrivate ? "private" : "team",
    title,
    body,
    dates: created ? { created, updated: stamp?.get("updated") } : datesIn(splitFrontMatter(body)),
    exportedAs: stamp && `${collection}/${stamp.get("id")}`,
    origin:
      stamp && isFromHere
        ? {
            id: numberIn(stamp, "id"),
            version: numberIn(stamp, "version"),
            hasTitle,
            linesAbove: countLineEnds(text) - countLineEnds(body),
            respelled: readRespellings(stamp.get("links", text.length)),
          }
        : undefined,
  };
}
