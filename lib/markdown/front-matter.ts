export interface FrontMatterBlock {
  format: "yaml" | "toml";
  /** Where the fields start and end, between the two fence lines. */
  start: number;
  end: number;
  /** Where the text after the closing line starts. */
  rest: number;
}

const opening = /^\uFEFF?(?:[ \t]*(?:\r\n|\r(?!\n)|\n)){0,20}(---|\+\+\+)[ \t]*(?:\r\n?|\n)/;
const blankOrComment = /[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n)/y;

const formats = {
  yaml: {
    closing: /(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/g,
    field: /[ \t]*["']?[\p{L}\p{N}_$@][^"\r\n]{0,100}"?:\s|[\w-]{1,100}:(?!\/\/|\d)|\{/uy,
  },
  toml: { closing: /(?<=[\r\n])\+\+\+[ \t]*(?:\r\n?|\n|$)/g, field: /[ \t]*(?:\[|[^=\r\n]{1,100}=)/y },
};

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The YAML or TOML block that opens a text. Prose between two rules, with no field first, is not front matter. */
export function findFrontMatter(text: string): FrontMatterBlock | undefined {
  const fence = opening.exec(text);
  if (!fence) return undefined;
  const format = fence[1] === "---" ? "yaml" : "toml";
  const start = fence[0].length;
  const closing = matchAt(formats[format].closing, text, start);
  if (!closing) return undefined;
  let first = start;
  while (matchAt(blankOrComment, text, first)) first = blankOrComment.lastIndex;
  if (!matchAt(formats[format].field, text, first)) return undefined;
  return { format, start, end: closing.index, rest: closing.index + closing[0].length };
}
