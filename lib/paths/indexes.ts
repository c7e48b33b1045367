import { nameKey } from "./keys";

/** A folder opens the first page of these that it has. */
export const indexStems = ["readme", "index", "_index"];

export const indexNames = indexStems.flatMap((stem) =>
  [".md", ".markdown", ".mdown", ".mkd", ""].map((extension) => stem + extension),
);

export const isIndex = (path: string) => indexStems.includes(nameKey(path));
