import katex from "katex";

const longestDrawing = 300_000;

const defining = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-z])/i;

/** KaTeX counts expansions but not their size, which doubles with each macro that uses its argument twice. */
function mayMultiply(source: string): boolean {
  const bodies = source.replace(/\\def\s*\\[a-z]+(?:#\d)+(?=\{)|\\(?:text)?color\{#[\da-f]{3,6}\}/gi, "");
  const uses = bodies.match(/#\s*\S/g) ?? [];
  return /\\[ex]def|\\expandafter|##/.test(source) || new Set(uses.map((use) => use.at(-1))).size < uses.length;
}

/** `alignat` makes as many columns as it is told to, and a macro could spell its name. */
const manyColumns = /align(?:ed)?at\*?\s*\}(?!\s*(?:\{\d\d?\}|\d))/;
const hasManyColumns = (source: string) =>
  /\\begin(?!\s*\{[a-z*]+\})/i.test(source) || manyColumns.test(source.replace(/\\end\s*\{[a-z*]+\}/gi, ""));

/** KaTeX's HTML, with MathML for screen readers. Nothing for a formula that is mistyped or too much work. */
export function drawFormula(source: string, displayMode: boolean): string | undefined {
  const hasMacros = defining.test(source);
  if ((hasMacros && mayMultiply(source)) || hasManyColumns(source)) return undefined;
  // A macro may be as long as its formula.
  const maxExpand = hasMacros ? Math.min(1000, Math.floor(50_000 / source.length)) : 1000;
  try {
    const html = katex.renderToString(source, { displayMode, maxExpand, maxSize: 30, strict: "ignore", trust: false });
    return html.length <= longestDrawing ? html : undefined;
  } catch {
    return undefined;
  }
}
