import { Text as Doc } from "@codemirror/state";

/** A text as a rope, whatever its line ends. */
export const docOf = (text: string) => Doc.of(text.split(/\r\n?|\n/));
