import { diffArrays } from "diff";

/** The editor, the parser and the merge see only `\n`. `withLineEndsOf` puts the stored ends back. */
export function toLineFeeds(text: string): string {
  // Splitting and joining is four times as fast as `replaceAll` when there are many matches.
  return text.includes("\r") ? text.split("\r\n").join("\n").split("\r").join("\n") : text;
}

/** For each edited line, the index of the original line that it keeps or replaces. */
function originsOf(original: string[], edited: string[]): (number | undefined)[] {
  const parts = diffArrays(original, edited, { maxEditLength: 1000 });
  if (!parts) {
    const places = new Map(original.map((line, index) => [line, index]));
    let next = 0;
    return edited.map((line) => {
      const origin = original[next] === line ? next : places.get(line);
      if (origin !== undefined) next = origin + 1;
      return origin;
    });
  }
  const origins: (number | undefined)[] = [];
  let [at, replaced] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (removed) at += count;
    else if (added) for (let i = 0; i < count; i++) origins.push(i < replaced ? at - replaced + i : undefined);
    else for (let i = 0; i < count; i++) origins.push(at++);
    replaced = removed ? count : 0;
  }
  return origins;
}

/** Gives each line of `edited` the end that it has in `original`, and new lines the commonest one. */
export function withLineEndsOf(original: string, edited: string): string {
  if (!original.includes("\r")) return edited;
  const ends = original.match(/\r\n?|\n/g) ?? [];
  const counts = new Map<string, number>();
  for (const end of ends) counts.set(end, (counts.get(end) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "\n";
  if (counts.size === 1) return edited.replaceAll("\n", commonest);

  const lines = edited.split("\n");
  const origins = originsOf(toLineFeeds(original).split("\n"), lines);
  let previous = "";
  return lines
    .map((line, index) => {
      if (index === lines.length - 1) return line;
      const end = ends[origins[index] ?? -1] ?? commonest;
      // A lone CR and then an empty line's LF would read back as one line end.
      previous = previous === "\r" && line === "" && end === "\n" ? "\r\n" : end;
      return line + previous;
    })
    .join("");
}
