import { nameOf, withoutMarkdownExtension } from "./parts";

/** Unicode's case folding, which JavaScript lacks. It keeps the dotless ı apart from i, and has one sigma. */
const foldCase = (text: string) =>
  text.replace(/[^ı]+/g, (run) => run.toLowerCase().toUpperCase().toLowerCase()).replaceAll("ς", "σ");

/** Equal for paths that differ only in case or Unicode form. Keys are stored, so a change needs a migration. */
export const pathKey = (path: string) =>
  /^[ -~]*$/.test(path) ? path.toLowerCase() : foldCase(path.normalize("NFD")).normalize();

/** What a wiki link calls a path: the key of its last part, without a Markdown extension. */
export const nameKey = (path: string) => withoutMarkdownExtension(pathKey(nameOf(path)));

/** Whether `path` is somewhere below `folder`. */
export const isInside = (path: string, folder: string) =>
  folder === "" || pathKey(path).startsWith(`${pathKey(folder)}/`);
