import type { EditorState } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import { isLetter } from "@/app/_ui/use-shortcut";
import { command } from "@/lib/editor/markup/command";
import { linkSelectionTo } from "@/lib/editor/markup/links";
import { awaitPaste, finishPaste, placePasted, waitingPastes } from "@/lib/editor/markup/pasting";
import { isLiteral, type Span } from "@/lib/editor/markup/syntax";
import { pastedFiles } from "../attachments/offered-files";
import { attachFiles } from "../formatting/apply-format";

type Converter = typeof import("./to-markdown");

interface Clipboard {
  html: string;
  text: string;
}

let converter: Converter | undefined;

/** If it cannot be fetched, pastes are plain. */
const loadConverter = () =>
  import("./to-markdown").then(
    (loaded) => {
      converter = loaded;
    },
    () => {},
  );

/** VS Code's HTML is only its colours, and the plain text of Notion's blocks is Markdown already. */
const prefersText = ({ types }: DataTransfer) =>
  types.some((type) => /^vscode-editor-data$|^text\/_notion-blocks/.test(type));

function insert(view: EditorView, span: Span, { html, text }: Clipboard, hasWaited: boolean) {
  // A document from DOMParser has no window, so it fetches and runs nothing.
  const converted = converter?.toMarkdown(new DOMParser().parseFromString(html, "text/html").body);
  const placed = converted
    ? placePasted(view.state, span, converted.markdown)
    : { from: span.from, to: span.to, insert: text };
  const [first = "", ...pieces] = converted && converter ? placed.insert.split(converter.pictureMark) : [placed.insert];
  const paste = (state: EditorState) => {
    const changes = state.changes({ ...placed, insert: first + pieces.join("") });
    if (!hasWaited) return { changes, selection: { anchor: changes.mapPos(span.to, 1) } };
    return { changes, selection: state.selection.map(changes, 1), effects: finishPaste.of(null) };
  };
  if (!command(paste, "input.paste")(view)) return view.dispatch({ effects: finishPaste.of(null) });

  const { selection } = view.state;
  let position = placed.from + first.length;
  converted?.pictures.forEach((picture, nth) => {
    view.state.facet(attachFiles)[0]?.([picture], position);
    position += pieces[nth]?.length ?? 0;
    view.dispatch({ selection });
  });
}

class Paster {
  wantsPlain = false;
  private isOpen = true;
  private waiting = Promise.resolve();

  constructor(private readonly view: EditorView) {}

  paste(data: DataTransfer): boolean {
    const { view } = this;
    const { from, to } = view.state.selection.main;
    const clipboard = { html: data.getData("text/html"), text: data.getData("text/plain") };
    if (this.wantsPlain || view.state.readOnly || pastedFiles(data).length > 0) return false;
    if (linkSelectionTo(clipboard.text)(view)) return true;
    if (!clipboard.html || prefersText(data) || isLiteral(view.state, from)) return false;
    if (converter && view.state.field(waitingPastes).length === 0) {
      insert(view, { from, to }, clipboard, false);
      return true;
    }
    view.dispatch({ effects: awaitPaste.of({ from, to }), selection: { anchor: to } });
    this.waiting = this.waiting.then(loadConverter).then(() => {
      const [span] = view.state.field(waitingPastes);
      if (span && this.isOpen) insert(view, span, clipboard, true);
    });
    return true;
  }

  destroy() {
    this.isOpen = false;
  }
}

/** Pasted rich text becomes Markdown. The converter is fetched when the text first has the focus, so few pastes wait for it. */
export const pasting = [
  waitingPastes,
  ViewPlugin.fromClass(Paster, {
    eventHandlers: {
      paste({ clipboardData }) {
        return !!clipboardData && this.paste(clipboardData);
      },
    },
    eventObservers: {
      focus: () => void loadConverter(),
      keydown(event) {
        this.wantsPlain = event.shiftKey && (event.ctrlKey || event.metaKey) && isLetter(event, "v");
      },
      keyup() {
        this.wantsPlain = false;
      },
      mousedown() {
        this.wantsPlain = false;
      },
    },
  }),
];
