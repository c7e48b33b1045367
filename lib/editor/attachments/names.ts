import { encodeTarget, relativePath } from "@/lib/links/spelling";
import { folderOf, joinPath, nameFromTitle, nameOf } from "@/lib/paths";

const two = (number: number) => String(number).padStart(2, "0");

/** By the person's own clock, such as `2026-03-09-141502`. */
const stamp = (time: Date) =>
  `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())}-` +
  [time.getHours(), time.getMinutes(), time.getSeconds()].map(two).join("");

const split = (name: string) => /^(.*?)(\.[a-z\d]{1,10})?$/is.exec(name) as (string | undefined)[];

/** In `attachments/` beside the page, under a name that every system takes. Browsers call any screenshot `image`. */
export function attachmentPath(pagePath: string, fileName: string, now: Date): string {
  const [, stem = "", extension = ""] = split(fileName);
  const safe = stem === "image" ? `image-${stamp(now)}` : split(nameFromTitle(stem))[1];
  return joinPath(folderOf(pagePath), `attachments/${safe}${extension}`);
}

const escapeLabel = (label: string) => label.replace(/[\\[\]`*<&|$~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");

const isPicture = (name: string) => /\.(a?png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(name);

/** The Markdown by which a page shows a picture, or links to any other file. */
export function linkTo(pagePath: string, filePath: string): string {
  const name = nameOf(filePath);
  const target = encodeTarget(relativePath(folderOf(pagePath), filePath));
  return isPicture(name) ? `![${escapeLabel(split(name)[1] ?? "")}](${target})` : `[${escapeLabel(name)}](${target})`;
}
