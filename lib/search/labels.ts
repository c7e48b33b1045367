import { folderOf, nameOf, withoutMarkdownExtension } from "@/lib/paths";
import { cut, isInSequence, scanWords } from "./words";

export interface Label {
  /** Of every kind, and in both spellings. */
  words: string[];
  /** Its sequence of words as one string, in each spelling. */
  wholes: string[];
  length: number;
}

export function labelOf(text: string): Label {
  const words: string[] = [];
  let [whole, wholeSpelledOut, length] = ["", "", 0];
  scanWords(text, (word, kind, _start, _end, spelledOut) => {
    words.push(word);
    if (spelledOut) words.push(spelledOut);
    if (!isInSequence(kind)) return;
    const separator = length++ > 0 ? "+" : "";
    whole += separator + word;
    wholeSpelledOut += separator + (spelledOut ?? word);
  });
  const wholes = whole === wholeSpelledOut ? [cut(whole)] : [cut(whole), cut(wholeSpelledOut)];
  return { words, wholes: length > 0 ? wholes : [], length };
}

/** What an item is called. Every name ends in .md, so that says nothing. */
export function labelsOf(item: { title: string; path: string }) {
  const stem = withoutMarkdownExtension(nameOf(item.path));
  const title = labelOf(item.title);
  const name = stem === item.title ? title : labelOf(stem);
  const words = title.words.concat(name === title ? [] : name.words, labelOf(folderOf(item.path)).words);
  return { title, name, words, wholes: title.wholes.concat(name.wholes) };
}

export type Labels = ReturnType<typeof labelsOf>;
