import { joinPath, nameOf, pathProblem, withoutMarkdownExtension } from "@/lib/paths";
import type { Entry } from "../model/entries";

type Renamed = Pick<Entry, "kind" | "path">;

const markdownExtensionOf = (name: string) => name.slice(withoutMarkdownExtension(name).length);

/** The extension that a page or a file had, unless the new name brings one. That of `Plan v1.2` is none. */
function keptExtension(name: string, { kind, path }: Renamed): string {
  if (kind === "folder") return "";
  if (kind === "item") return markdownExtensionOf(name) ? "" : markdownExtensionOf(nameOf(path));
  const had = /.(\.[a-z\d]{1,10})$/i.exec(nameOf(path))?.[1] ?? "";
  return name.toLowerCase().endsWith(had.toLowerCase()) || /.\.[a-z][a-z\d]{1,3}$/i.test(name) ? "" : had;
}

/** Where a typed name leads. Throws if the name cannot be. */
export function pathFromName(folder: string, typed: string, renamed?: Renamed): string {
  const name = typed.trim();
  if (name === "") throw new Error("Type a name.");
  if (name.includes("/")) throw new Error("A name cannot contain /. To change the folder, use Move to.");
  const path = joinPath(folder, name + (renamed ? keptExtension(name, renamed) : ""));
  const problem = pathProblem(joinPath(folder, name)) ?? pathProblem(path);
  if (problem) throw new Error(problem);
  return path;
}

/** Selects a name without its extension, so that typing replaces only that. */
export function selectStem(field: HTMLInputElement, hasExtension: boolean) {
  const dot = hasExtension ? field.value.lastIndexOf(".") : -1;
  field.setSelectionRange(0, dot > 0 ? dot : field.value.length);
}
