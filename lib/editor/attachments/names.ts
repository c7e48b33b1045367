import { folderOf, joinPath, nameFromTitle, nameOf, pathKey } from "@/lib/paths";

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

function relativePath(fromFolder: string, path: string): string {
  const [from, to] = [fromFolder === "" ? [] : fromFolder.split("/"), path.split("/")];
  let shared = 0;
  while (shared < Math.min(from.length, to.length - 1) && pathKey(from[shared] ?? "") === pathKey(to[shared] ?? "")) {
    shared++;
  }
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** Only what Markdown or a URL would misread, so that other scripts stay readable. */
const escapeTarget = (target: string) =>
  target.replace(/[\s"#$%&():<>?[\]`|]/gu, (mark) =>
    /[()]/.test(mark) ? `%${mark.charCodeAt(0).toString(16)}` : encodeURIComponent(mark),
  );

const escapeLabel = (label: string) => label.replace(/[\\[\]`*<&|$~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");

const isPicture = (name: string) => /\.(a?png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(name);

/** The Markdown by which a page shows a picture, or links to any other file. */
export function linkTo(pagePath: string, filePath: string): string {
  const name = nameOf(filePath);
  const target = escapeTarget(relativePath(folderOf(pagePath), filePath));
  return isPicture(name) ? `![${escapeLabel(split(name)[1] ?? "")}](${target})` : `[${escapeLabel(name)}](${target})`;
}
