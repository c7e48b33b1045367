import { joinPath, pathLimits, pathProblem } from "@/lib/paths";
import { isPageName, whyHidden } from "./file-kinds";

/** Cuts a name to so many bytes of UTF-8, and keeps its extension. */
function cut(name: string, bytes: number): string {
  const extension = /(?<=.)\.[a-z\d]{1,10}$/i.exec(name)?.[0] ?? "";
  const stem = name.slice(0, name.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(bytes - extension.length));
  return stem.slice(0, read) + extension;
}

/** Disks take 255, and a number may follow. */
const longestNameBytes = 240;

const unsafe = /[\p{Bidi_Control}\p{Noncharacter_Code_Point}<>:"|?*]/gu;
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))/i;

function partOnDisk(part: string): string {
  // A hidden name would be skipped by an import, and one like `.git` would be acted on by other programs.
  const shown = whyHidden(part) ? `_${part}` : part;
  return cut(shown.replace(unsafe, "_").replace(windowsDevice, "$1_"), longestNameBytes).replace(/[ .]$/, "_");
}

/** The nearest path that Windows, macOS and Linux all take. */
export const pathOnDisk = (path: string) => path.split("/").map(partOnDisk).join("/");

export const pagePathOnDisk = (path: string) => pathOnDisk(isPageName(path) ? path : `${path}.md`);

export const archiveName = (now = new Date()) => `keepboth-${now.toISOString().slice(0, 10)}.zip`;

/** The nearest path that a workspace takes. Folders give way from the inside, to leave room for a number too. */
export function pathInWorkspace(path: string): string {
  if (!pathProblem(path)) return path;
  const parts = path
    .replace(/[\p{Cc}\p{Surrogate}\u2028\u2029\\]/gu, "_")
    .replace(/^([a-z]):\//i, "$1_/")
    .split("/")
    .map((part) => cut(part, longestNameBytes))
    .map((part) => (/^\.{0,2}$/.test(part.trim()) ? "_" : part));
  const name = parts.pop() ?? "_";
  const folders = parts.slice(0, pathLimits.levels - 1);
  while (folders.length > 0 && pathProblem(`${folders.join("/")}/${name} (999999)`)) folders.pop();
  return joinPath(folders.join("/"), name);
}
