import type { EditorState, TransactionSpec } from "@codemirror/state";
import { messageOf } from "@/lib/client/error-message";
import { randomKey } from "@/lib/client/transport";
import { addPlace, fillPlace, removePlace } from "./places";
import type { Attachment } from "./store";

export interface Upload extends Attachment {
  /** From 0 to 1. */
  progress: number;
  failure?: string;
}

interface Editor {
  readonly state: EditorState;
  dispatch(change: TransactionSpec): void;
}

/** Stores a file, and gives the Markdown that links to it. */
export type Send = (upload: Attachment, signal: AbortSignal, onProgress: (part: number) => void) => Promise<string>;

/** One editor's uploads. They go one at a time, which leaves the browser's other connections to saves. */
export class Uploads {
  editor?: Editor;
  private uploads: Upload[] = [];
  private sending?: { id: string; controller: AbortController };
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly send: Send,
    /** Asked before files are taken, so that a refusal leaves no trace in the text. */
    private readonly admits = () => true,
  ) {}

  readonly list = () => this.uploads;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Their links go at `position`, or after the selection, which stays in case they fail. */
  add(files: File[], position?: number) {
    if (!this.editor || !this.admits()) return;
    const { doc, selection } = this.editor.state;
    const wanted = position ?? selection.main.to;
    // The cursor starts at the top, where a link would turn front matter into text.
    const at = wanted === 0 && /^(---|\+\+\+)/.test(doc.line(1).text) ? doc.length : wanted;
    const added = files.map((file) => ({ id: randomKey(), file, progress: 0 }));
    const effects = added.map(({ id, file }) => addPlace.of({ id, name: file.name, at }));
    this.editor.dispatch({ effects, selection: { anchor: at } });
    this.change([...this.uploads, ...added]);
  }

  retry(id: string) {
    this.update(id, { failure: undefined, progress: 0 });
  }

  cancel(id: string) {
    this.editor?.dispatch({ effects: removePlace.of(id) });
    this.remove(id);
  }

  /** For an editor that closes. Returns the uploads that this leaves unfinished. */
  abandon(): Upload[] {
    const unfinished = this.uploads;
    this.change([]);
    return unfinished;
  }

  private remove(id: string) {
    this.change(this.uploads.filter((upload) => upload.id !== id));
  }

  private update(id: string, news: Partial<Upload>) {
    this.change(this.uploads.map((upload) => (upload.id === id ? Object.assign(upload, news) : upload)));
  }

  private change(uploads: Upload[]) {
    this.uploads = uploads;
    for (const listener of this.listeners) listener();
    const waiting = uploads.filter(({ failure }) => failure === undefined);
    if (waiting.some(({ id }) => id === this.sending?.id)) return;
    this.sending?.controller.abort();
    this.sending = undefined;
    if (waiting[0]) void this.start(waiting[0]);
  }

  private async start(upload: Upload) {
    const { id } = upload;
    const controller = new AbortController();
    this.sending = { id, controller };
    try {
      const link = await this.send(upload, controller.signal, (progress) => this.update(id, { progress }));
      if (controller.signal.aborted) return;
      this.editor?.dispatch(fillPlace(this.editor.state, id, link));
      this.remove(id);
    } catch (error) {
      if (!controller.signal.aborted) this.update(id, { failure: messageOf(error) });
    }
  }
}
