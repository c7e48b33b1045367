import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap, ViewPlugin } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { Uploads } from "@/lib/editor/attachments/uploads";
import { linkReader } from "../live-preview/link-reader";
import { livePreview } from "../live-preview/live-preview";
import { plainSource } from "../live-preview/plain-source";
import { pasting } from "../paste/pasting";
import { attachFiles } from "./apply-format";
import { writingKeys } from "./keys";
import { slashMenu } from "./slash-menu";

interface WritingState {
  view?: EditorView;
  /** The names of the syntax nodes around the cursor, with spaces between them. */
  around: string;
  isPlain: boolean;
  /** Whether a link has been shown, without which the renderer need not load. */
  hasLinks: boolean;
  showsShortcuts: boolean;
}

function nodesAround(state: EditorState) {
  const { from, empty } = state.selection.main;
  const names: string[] = [];
  let isInList = false;
  for (let node: SyntaxNode | null = syntaxTree(state).resolveInner(from, empty ? -1 : 1); node; node = node.parent) {
    // Only the innermost kind of list counts.
    const isList = /^(?:Task|BulletList|OrderedList)$/.test(node.name);
    if (isList ? !isInList : /Emphasis$|^(?:ATX|InlineCode|Strikethrough$)/.test(node.name)) names.push(node.name);
    isInList ||= isList;
  }
  return names.join(" ");
}

/** One editor's writing aids, and what their controls show. Listeners hear only of changes to that, not of each key. */
export class Writing {
  readonly extension: Extension;
  private state: WritingState = { around: "", isPlain: false, hasLinks: false, showsShortcuts: false };
  private readonly listeners = new Set<() => void>();

  constructor(uploads: Uploads) {
    const showShortcuts = () => {
      this.set({ showsShortcuts: true });
      return true;
    };
    this.extension = [
      ViewPlugin.define((view) => {
        const update = () =>
          this.set({ view, around: nodesAround(view.state), isPlain: view.state.field(plainSource) });
        update();
        return { update };
      }),
      linkReader.init(() => () => {
        this.set({ hasLinks: true });
        return { kind: "pending" };
      }),
      attachFiles.of((files, position) => uploads.add(files, position)),
      Prec.high(keymap.of([{ key: "Mod-/", run: showShortcuts }])),
      livePreview,
      writingKeys,
      slashMenu,
      pasting,
    ];
  }

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  set(news: Partial<WritingState>) {
    if (Object.entries(news).every(([name, value]) => this.state[name as keyof WritingState] === value)) return;
    this.state = { ...this.state, ...news };
    for (const listener of this.listeners) listener();
  }
}
