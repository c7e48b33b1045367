const blockLength = 4000;
/** Below this a text is one block, so that footnotes gather at its end. */
const wholeLength = 20_000;

const fenceMark = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const definition = /^ {0,3}\[([^\]]{1,999})\]:/;
const listItem = /^([-*+]|\d+[.)]) /;
const heading = /^#{1,6} /;

const labelOf = (text: string) => text.trim().replace(/\s+/g, " ").toLowerCase();

export interface PreviewBlocks {
  blocks: string[];
  /** Link and footnote definitions by label, wherever they stand. */
  definitions: Map<string, string>;
}

/** Cuts Markdown into blocks that render the same apart as together, so that only those in view need parsing. */
export function splitIntoBlocks(lines: Iterable<string>, length: number): PreviewBlocks {
  const blocks: string[] = [];
  const definitions = new Map<string, string>();
  let [block, fence, afterBlank] = ["", "", true];
  let defining: string | undefined;
  for (const line of lines) {
    const mark = fenceMark.exec(line);
    if (fence) {
      if (mark?.[1]?.startsWith(fence) && !mark[2]?.trim()) fence = "";
    } else {
      const inList = listItem.test(line);
      const isBorder = inList ? block.length > blockLength * 4 : afterBlank && /^\S/.test(line);
      // Cutting at headings keeps later blocks the same while an earlier one grows.
      const isDue = block.length > (heading.test(line) ? blockLength / 8 : blockLength);
      if (length > wholeLength && isBorder && isDue) {
        blocks.push(block);
        block = "";
      }
      fence = mark?.[1] ?? "";
      const label = definition.exec(line)?.[1];
      if (label) defining = definitions.has(labelOf(label)) ? undefined : labelOf(label);
      else if (!/^\s+\S/.test(line)) defining = undefined;
      if (defining) definitions.set(defining, `${definitions.get(defining) ?? ""}${line}\n`);
    }
    block += `${line}\n`;
    afterBlank = !/\S/.test(line);
  }
  return { blocks: [...blocks, block], definitions };
}

/** The block, after the definitions that it refers to. */
export function withDefinitions(block: string, { blocks, definitions }: PreviewBlocks): string {
  if (blocks.length === 1 || definitions.size === 0) return block;
  const labels = new Set(Array.from(block.matchAll(/\[([^[\]]+)\]/g), (match) => labelOf(match[1] ?? "")));
  return [...[...labels].flatMap((label) => definitions.get(label) ?? []), block].join("\n");
}
