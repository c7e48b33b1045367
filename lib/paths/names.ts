import { joinPath } from "./parts";
import { bytesIn, pathLimits } from "./rules";

const longestStemBytes = 120;

/** For the shortest name, with any number: `Untitled (9007199254740991).md`. */
const leastRoom = 30;

const unsafe = /[\p{Cc}\p{Bidi_Control}\p{Noncharacter_Code_Point}\p{Surrogate}\s<>:"/\\|?*]+/gu;
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))/i;

function stemOf(title: string, bytes: number): string {
  const words = title
    .normalize()
    .replace(unsafe, " ")
    .replace(/^[ .~-]+/, "");
  // One byte is kept for the mark after a device's name.
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(bytes - 1));
  const stem = words.slice(0, read).replace(/(\.md)?[ .]*$/i, "");
  return stem.replace(windowsDevice, "$1_") || "Untitled";
}

/** A page's name, valid on Windows, macOS and Linux. */
export const nameFromTitle = (title: string) => `${stemOf(title, longestStemBytes)}.md`;

const roomIn = (folder: string) => pathLimits.bytes - bytesIn(joinPath(folder, ""));

/** Whether a name can be made for any title in this folder, within the limits of a path. */
export const hasRoomForNames = (folder: string) =>
  roomIn(folder) >= leastRoom && folder.split("/").length < pathLimits.levels;

/** The name is cut short in a folder whose own path is long. */
export function pathFromTitle(folder: string, title: string): string {
  const bytes = Math.min(longestStemBytes, Math.max(roomIn(folder) - ".md".length, 1));
  return joinPath(folder, `${stemOf(title, bytes)}.md`);
}

/** `a/Plan.md` and 2 give `a/Plan (2).md`. The name is cut short if the number would not fit. */
export function numberedPath(path: string, number: number): string {
  const [, folder = "", stem = "", extension = ""] = /^(.*\/)?(.+?)(\.[a-z\d]{1,10})?$/is.exec(path) ?? [];
  const ending = ` (${number})${extension}`;
  const room = Math.max(pathLimits.bytes - bytesIn(folder + ending), 0);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(room));
  return folder + stem.slice(0, read) + ending;
}
