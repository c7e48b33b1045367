import { joinPath, nameOf, pathProblem, withoutMarkdownExtension } from "@/lib/paths";

/** Where a typed name leads. A page keeps the Markdown extension that its path `had`. Throws if the name cannot be. */
export function pathFromName(folder: string, typed: string, had = ""): string {
  const name = typed.trim();
  if (name === "") throw new Error("Type a name.");
  if (name.includes("/")) throw new Error("A name cannot contain /. To change the folder, use Move to.");
  const extensionOf = (name: string) => name.slice(withoutMarkdownExtension(name).length);
  const path = joinPath(folder, name + (extensionOf(name) ? "" : extensionOf(nameOf(had))));
  const problem = pathProblem(joinPath(folder, name)) ?? pathProblem(path);
  if (problem) throw new Error(problem);
  return path;
}

/** Selects a name without its extension, so that typing replaces only that. */
export function selectStem(field: HTMLInputElement, hasExtension: boolean) {
  const dot = hasExtension ? field.value.lastIndexOf(".") : -1;
  field.setSelectionRange(0, dot > 0 ? dot : field.value.length);
}
