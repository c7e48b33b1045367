/** The commonest line end of the first text that has any. */
export function lineEndOf(...texts: string[]): string {
  const text = texts.find((candidate) => /[\r\n]/.test(candidate));
  if (!text?.includes("\r")) return "\n";
  let [feeds, returns, pairs] = [0, 0, 0];
  for (let i = 0; i < text.length; i++) {
    if (text[i] === "\n") feeds++;
    else if (text[i] === "\r" && text[i + 1] !== "\n") returns++;
    else if (text[i] === "\r") {
      pairs++;
      i++;
    }
  }
  if (pairs >= feeds && pairs >= returns) return "\r\n";
  return feeds >= returns ? "\n" : "\r";
}

/** Splits off the trailing run of `characters`. A regular expression would take quadratic time over inner runs. */
export function splitTail(text: string, characters = "\n"): [body: string, tail: string] {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return [text.slice(0, end), text.slice(end)];
}
