/** Parentheses are escaped too, so that an address can stand in a Markdown link as it is. */
const encodePart = (part: string) => encodeURIComponent(part).replaceAll("(", "%28").replaceAll(")", "%29");

export const encodePath = (path: string) => path.split("/").map(encodePart).join("/");

const lastPart = (path: string) => encodePart(path.slice(path.lastIndexOf("/") + 1));

/** Where a file is read. With `version`, the address is that version's for good, even after a move or a deletion. */
export const fileUrl = (path: string, version?: string) =>
  version === undefined ? `/files/${encodePath(path)}` : `/file-versions/${version}/${lastPart(path)}`;

/** Where anyone reads a version that a public page has pinned. It shows the file's name, and none of its folders. */
export const publicFileUrl = (articleId: number, path: string, version: string) =>
  `/p/${articleId}/files/${version}/${lastPart(path)}`;
