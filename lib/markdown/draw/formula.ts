import katex from "katex";

const longestDrawing = 300_000;

const defining = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-z])/i;

/** KaTeX counts expansions but not their size, which doubles with each macro that uses its argument twice. */
function mayMultiply(source: string): boolean {
  const bodies = source.replace(/\\def\s*\\[a-z]+(?:#\d)+(?=\{)|\\(?:text)?color\{#[\da-f]{3,6}\}/gi, "");
  const uses = bodies.match(/#\s*\S/g) ?? [];
  return /\\[ex]def|\\expandafter|##/.test(source) || new Set(uses.map((use) => use.at(-1))).size < uses.length;
}

/** KaTeX's HTML, with MathML for screen readers. Nothing for a formula that is mistyped or too much work. */
export function drawFormula(source: string, displayMode: boolean): string | undefined {
  const hasMacros = defining.test(source);
  if (hasMacros && mayMultiply(source)) return undefined;
  // A macro may be as long as its formula.
  const maxExpand = hasMacros ? Math.min(1000, Math.floor(50_000 / source.length)) : 1000;
  try {
    const html = katex.renderToString(source, { displayMode, maxExpand, maxSize: 30, strict: "ignore", trust: false });
    return html.length <= longestDrawing ? html : undefined;
  } catch {
    return undefined;
  }
}
