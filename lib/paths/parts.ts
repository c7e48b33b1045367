/** The folder that holds a path. The root is "". */
export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const joinPath = (folder: string, name: string) => (folder === "" ? name : `${folder}/${name}`);

/** The folders above a path, outermost first, without the root. */
export const ancestorsOf = (path: string) =>
  [...path.matchAll(/\//g)].map((separator) => path.slice(0, separator.index));

export const withoutMarkdownExtension = (name: string) => name.replace(/([^/])\.(md|markdown|mdown|mkd)$/i, "$1");

/** A name that only followed its title is no move. `isNamed` says whether someone chose the new one. */
export const isMove = (from: string, to: string, isNamed: boolean) =>
  from !== to && (isNamed || folderOf(from) !== folderOf(to));
