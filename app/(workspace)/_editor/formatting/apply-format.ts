import { startCompletion } from "@codemirror/autocomplete";
import { Facet } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { chooseFiles } from "../attachments/choose-files";
import type { Format } from "./formats";

/** Uploads files, whose links go at `position` or else at the cursor. */
export const attachFiles = Facet.define<(files: File[], position?: number) => void>();

export function applyFormat(view: EditorView, { run, asksFor }: Format, command = run) {
  view.focus();
  if (!command(view)) return;
  if (asksFor === "page") startCompletion(view);
  if (asksFor === "picture") chooseFiles((files) => view.state.facet(attachFiles)[0]?.(files), "image/*");
}
