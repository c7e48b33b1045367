import type { Passages } from "@/lib/editor/comments/passages";
import type { Sighting } from "@/lib/editor/comments/sightings";

export interface SurfaceListener {
  /** Passages have gone or come back. */
  placed(): void;
  /** What is on the screen may be elsewhere now. */
  moved(): void;
  /** With the key of the passage that was clicked, if one was. */
  clicked(key?: string): void;
}

/** The text that comments are made on: the editor's, or the reading view's. */
export interface Surface {
  readonly passages: Passages;
  /** The element that holds the text. */
  readonly root: HTMLElement;
  /** Returns the function that stops it, and takes its highlights away. */
  start(listener: SurfaceListener): () => void;
  /** Highlights the passages on and near the screen, and gives the top of each in the window. */
  draw(active?: string): Map<string, number>;
  /** Scrolls a passage into view. False while its text is not on the page. */
  reveal(key: string): boolean;
  selection(): Sighting | undefined;
  /** The passage that the caret is in. */
  passageAtCaret(): string | undefined;
  /** Empties the selection, whose place a highlight takes. */
  deselect(): void;
  focus(): void;
}
