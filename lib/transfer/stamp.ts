import { toLineFeeds } from "@/lib/markdown/line-ends";
import { type FrontMatter, linesIn, sourceOf, textOf } from "./front-matter";

// The stamp is what an export adds to a file's front matter. It shares one block with the body's own fields, which keep
// their names: where they have one of ours, ours takes the prefix.

export const prefix = "keepboth_";

/** They take the prefix together, so that no reader pairs our `id` with the body's own `version`. */
export const identifyingKeys = ["workspace", "collection", "id", "version"] as const;
const plainKeys = ["title", ...identifyingKeys, "visibility"] as const;

const prefixedKeys = [
  "created",
  "updated",
  // The links that the export respelled.
  "links",
  // `title`, where that line is the body's own and the item's title too.
  "shares",
  // The body's fence lines, where they are not the usual ones.
  "opening",
  "closing",
  // The body's whole block, where it cannot stand among our fields.
  "front_matter",
] as const;

export type StampKey = (typeof plainKeys)[number] | (typeof prefixedKeys)[number];

export const fences = { yaml: "---\n", toml: "+++\n" };

/** The block that a literal scalar holds, by its lines, since a YAML reader would change their ends. */
function carriedIn(source = ""): string {
  const [header = "", ...lines] = linesIn(source);
  const text = lines.map((line) => line.replace(/^ {1,2}/, "")).join("");
  return header.includes("-") ? text.replace(/\n$/, "") : text;
}

/** Takes an exported file apart, whichever release wrote it. Fields that someone added stay with the body. */
export function readStamp(block: FrontMatter) {
  const { format, fields, rest } = block;
  const keys = new Set(fields.map(({ key }) => key));
  const names = new Map<StampKey, string>(prefixedKeys.map((key) => [key, prefix + key]));
  for (const group of [["title"], identifyingKeys, ["visibility"]] as const) {
    const isPrefixed = group.some((key) => keys.has(prefix + key));
    for (const key of group) names.set(key, isPrefixed ? prefix + key : key);
  }
  const get = (key: StampKey, longest?: number) => textOf(block, names.get(key) ?? key, longest);

  function body(): string {
    const ours = new Set<string | undefined>(names.values());
    if (get("shares") === "title") ours.delete("title");
    const own = sourceOf(fields.filter(({ key }) => !ours.has(key)));
    const after = carriedIn(fields.find(({ key }) => key === names.get("front_matter"))?.source) + rest;
    const closing = get("closing") ?? fences[format];
    const gap = after === "" || /[\r\n]$/.test(closing) ? "" : "\n";
    const text = own.trim() ? (get("opening") ?? fences[format]) + own + closing + gap + after : after;
    // We write the opening line with LF, so a CR there shows that an editor converted the whole file.
    return block.opening.includes("\r") ? toLineFeeds(text) : text;
  }
  return { get, body, isWhole: identifyingKeys.every((key) => keys.has(names.get(key))) };
}

export type Stamp = ReturnType<typeof readStamp>;
