export const collections = ["documents", "articles"] as const;
export type Collection = (typeof collections)[number];

export interface ItemRef {
  collection: Collection;
  id: number;
}

export const isCollection = (name: unknown): name is Collection => collections.includes(name as Collection);

export const nounOf = (collection: Collection) => (collection === "documents" ? "document" : "article");

export const pathOf = ({ collection, id }: ItemRef) => `/${collection}/${id}`;

/** Items count their changes as `"v1"`, their sharing as `"s1"`, their publication as `"p1"` and being live as `"l1"`. */
export type TagKind = "v" | "s" | "p" | "l";

export const etagOf = (version: number, kind: TagKind = "v") => `"${kind}${version}"`;

/** The number that an id or version in a path stands for. `01`, `1.0` and `-1` stand for none. */
export function parsePositiveInteger(text: string | undefined): number | undefined {
  if (text === undefined || !/^[1-9]\d*$/.test(text)) return undefined;
  return Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}
