import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Range, RangeSet } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { drawnBefore, drawSoon } from "@/app/_ui/markdown/draw";
import { isHighlightable } from "@/lib/markdown/tree/drawings";

const pauseMilliseconds = 150;

/** The marks of quotes and lists are blanked out, so that every character keeps its place. */
function codeOf(state: EditorState, block: SyntaxNode) {
  const [info, parts] = [block.getChild("CodeInfo"), block.getChildren("CodeText")];
  const language = info && /^[\w#+.-]+/.exec(state.sliceDoc(info.from, info.to))?.[0].toLowerCase();
  const from = parts[0]?.from;
  if (!language || from === undefined) return undefined;
  const source = parts.reduce((text, part) => text.padEnd(part.from - from) + state.sliceDoc(part.from, part.to), "");
  return isHighlightable(source) ? { kind: "code" as const, language, source, from } : undefined;
}

/** highlight.js gives HTML that has only spans and escaped text. */
function marksIn(html: string, start: number): Range<Decoration>[] {
  const marks: Range<Decoration>[] = [];
  const open: string[] = [];
  let at = start;
  for (const [, name, text] of html.matchAll(/<span class="([^"]*)">|<\/span>|([^<]+)/g)) {
    if (name !== undefined) open.push(name);
    else if (text === undefined) open.pop();
    else {
      const to = at + text.replace(/&[#\w]+;/g, "&").length;
      if (open.length > 0) marks.push(Decoration.mark({ class: open.at(-1) }).range(at, to));
      at = to;
    }
  }
  return marks;
}

/** Colours the code in view as the renderer does. No key waits for that: meanwhile the colours move with the text. */
export const codeHighlight = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet = Decoration.none;
    private timer: ReturnType<typeof setTimeout> | undefined;
    private drawing = new AbortController();

    constructor(private readonly view: EditorView) {
      this.schedule(0);
    }

    update({ changes, docChanged, viewportChanged, state, startState }: ViewUpdate) {
      this.decorations = this.decorations.map(changes);
      if (docChanged || viewportChanged || syntaxTree(state) !== syntaxTree(startState)) {
        // Other people's typing must not put it off for ever.
        if (this.timer === undefined) this.schedule(pauseMilliseconds);
      }
    }

    private schedule(delay: number) {
      this.destroy();
      this.drawing = new AbortController();
      this.timer = setTimeout(() => this.draw(), delay);
    }

    private draw() {
      const { view } = this;
      this.timer = undefined;
      if (view.compositionStarted) return this.schedule(pauseMilliseconds);
      const blocks: NonNullable<ReturnType<typeof codeOf>>[] = [];
      syntaxTree(view.state).iterate({
        ...view.viewport,
        enter({ name, node, type }) {
          const code = name === "FencedCode" && codeOf(view.state, node);
          if (code) blocks.push(code);
          return type.isTop || /List|Blockquote/.test(name);
        },
      });
      const missing = blocks.find((code) => !drawnBefore(code));
      if (missing) return drawSoon(missing, this.drawing.signal, () => this.draw());
      const colours = Decoration.set(blocks.flatMap((code) => marksIn(drawnBefore(code)?.html ?? "", code.from)));
      if (RangeSet.eq([colours], [this.decorations])) return;
      this.decorations = colours;
      view.dispatch({});
    }

    destroy() {
      clearTimeout(this.timer);
      this.drawing.abort();
    }
  },
  { decorations: ({ decorations }) => decorations },
);
