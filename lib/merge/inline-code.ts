/** Inline text that is read by a machine: code, mathematics, an HTML tag or an address. */
const MARK = /`+|\$|<(?=[a-z][\w-]*$)|:\/\/|\]\(|[>)，。、）]/gi;
/** The closer of a bare address, which also ends at a space. */
export const ADDRESS = "://";

function closerOf(mark: string, word: string, index: number): string {
  if (mark === "<") return ">";
  if (mark === "](") return ")";
  // A price opens nothing.
  if (mark === "$") return /^[a-z\\({|]/i.test(word.charAt(index + 1)) && !/\w/.test(word.charAt(index - 1)) ? "$" : "";
  return mark === ADDRESS || mark.startsWith("`") ? mark : "";
}

/** The marks that are also plain punctuation, where the paragraph has nothing to pair them with. */
export function strayMarks(paragraph: string): string[] {
  const single = ["`", "$"].filter((mark) => paragraph.indexOf(mark) === paragraph.lastIndexOf(mark));
  return paragraph.includes(">") ? single : [...single, "<"];
}

/** What would close the inline code that is open after `word`, given what was awaited before it; "" if none is. */
export function awaitedAfter(word: string, awaited: string, stray: string[]): string {
  MARK.lastIndex = 0;
  for (let match = MARK.exec(word); match; match = MARK.exec(word)) {
    const [mark] = match;
    if (!awaited) awaited = stray.includes(mark) ? "" : closerOf(mark, word, match.index);
    else if (awaited === ADDRESS ? mark.length === 1 && mark !== "$" : mark === awaited) awaited = "";
  }
  return awaited;
}
