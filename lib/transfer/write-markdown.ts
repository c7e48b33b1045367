import type { ItemRef } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import { yamlText } from "./front-matter";

export interface ExportedItem extends ItemRef {
  title: string;
  body: string;
  version: number;
  visibility: Visibility;
}

/** The body follows the closing line exactly as it is stored. */
export function writeMarkdown(workspace: string, item: ExportedItem): string {
  const lines = [
    `title: ${yamlText(item.title)}`,
    `workspace: ${workspace}`,
    `collection: ${item.collection}`,
    `id: ${item.id}`,
    `version: ${item.version}`,
    ...(item.visibility === "private" ? ["visibility: private"] : []),
  ];
  return `---\n${lines.join("\n")}\n---\n${item.body}`;
}

const longestStemBytes = 120;
const unsafe = /[\p{Cc}\p{Bidi_Control}\p{Noncharacter_Code_Point}\s<>:"/\\|?*]+/gu;
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³])[ .]*\./i;

/** Safe on Windows, macOS and Linux. The id keeps names apart, however a file system folds case and accents. */
export function fileNameOf({ title, id }: Pick<ExportedItem, "title" | "id">): string {
  const words = title
    .normalize()
    .replace(unsafe, " ")
    .replace(/^[ .~-]+/, "")
    .replace(windowsDevice, "$1_");
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(longestStemBytes));
  return `${words.slice(0, read).trim() || "Untitled"} (${id}).md`;
}

export const archiveName = (now = new Date()) => `keepboth-${now.toISOString().slice(0, 10)}.zip`;
