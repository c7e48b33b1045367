import type { ItemRef } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import type { LinkUpdate } from "@/lib/links/respell";
import { findFrontMatter } from "@/lib/markdown/front-matter";
import {
  type Format,
  type FrontMatter,
  isWellFormed,
  linesIn,
  quoted,
  sourceOf,
  splitFrontMatter,
  textOf,
} from "./front-matter";
import { writeRespellings } from "./respellings";
import { fences, identifyingKeys, prefix, readStamp, type StampKey } from "./stamp";

export interface ExportedItem extends ItemRef {
  title: string;
  body: string;
  version: number;
  visibility: Visibility;
  created_at: string;
  updated_at: string;
  /** The links in which `body` differs from the stored one, since a move had outdated them. */
  respelled?: LinkUpdate[];
}

/** Checking YAML for repeated keys takes quadratic time. */
const longestShared = 16 * 1024;
/** Indenting a longer one could take the file past what an import reads. */
const longestCarried = 256 * 1024;

/** Our lines, under names that the body's `own` block leaves free. */
function stampOf(workspace: string, item: ExportedItem, own?: FrontMatter): string {
  const format: Format = own?.format ?? "yaml";
  const has = (key: string) => own?.fields.some((field) => field.key === key) ?? false;
  const text = (value: string) => quoted(format, value);
  const word = (value: string) => (format === "yaml" ? value : text(value));
  const line = (key: StampKey, value: string | number, isPrefixed = true) =>
    `${isPrefixed ? prefix : ""}${key}${format === "yaml" ? ":" : " ="} ${value}\n`;

  const clashes = identifyingKeys.some(has);
  const sharesTitle = textOf(own, "title") === item.title;
  const lines = [
    !sharesTitle && line("title", text(item.title), has("title")),
    line("workspace", word(workspace), clashes),
    line("collection", word(item.collection), clashes),
    line("id", item.id, clashes),
    line("version", item.version, clashes),
    (item.visibility === "private" || has("visibility")) &&
      line("visibility", word(item.visibility), has("visibility")),
    line("created", item.created_at),
    line("updated", item.updated_at),
    item.respelled?.length && line("links", text(writeRespellings(item.respelled))),
    own && own.opening !== fences[format] && line("opening", text(own.opening)),
    own && own.closing !== fences[format] && line("closing", text(own.closing)),
    sharesTitle && line("shares", word("title")),
  ];
  return lines.filter(Boolean).join("");
}

/** The body's fields below ours, if that makes a valid block which reads back exactly. */
function sharingBlock(workspace: string, item: ExportedItem): string | undefined {
  const own = splitFrontMatter(item.body);
  if (!own || own.fields.some(({ key }) => key?.startsWith(prefix))) return undefined;
  const fields = stampOf(workspace, item, own) + sourceOf(own.fields);
  const text = fences[own.format] + fields + fences[own.format] + own.rest;
  const block = isWellFormed(own.format, fields) && splitFrontMatter(text);
  const stamp = block && readStamp(block);
  return stamp && stamp.body() === item.body && stamp.get("title") === item.title ? text : undefined;
}

function carrying(block: string): string {
  if (block === "") return "";
  const isEnded = block.endsWith("\n");
  const lines = linesIn(isEnded ? block : `${block}\n`).map((line) => (line === "\n" ? line : `  ${line}`));
  return `${prefix}front_matter: |2${isEnded ? "" : "-"}\n${lines.join("")}`;
}

/** A file with one block of front matter, from which an import gets the body back byte for byte. */
export function writeMarkdown(workspace: string, item: ExportedItem): string {
  const { body } = item;
  // Where each block ends. A page that quotes an export of the first release opens with two.
  const ends = [0];
  for (let end = 0, block = findFrontMatter(body); block; block = findFrontMatter(body.slice(end))) {
    end += block.rest;
    if (end > longestCarried) break;
    ends.push(end);
  }
  const end = ends.at(-1) ?? 0;
  const shared = ends.length === 2 && end <= longestShared && sharingBlock(workspace, item);
  return shared || `---\n${stampOf(workspace, item)}${carrying(body.slice(0, end))}---\n${body.slice(end)}`;
}
