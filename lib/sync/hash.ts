import { createHash } from "node:crypto";

export const hashOf = (content: Uint8Array | string) => createHash("sha256").update(content).digest("hex");

/** A file's tag is its hash, in quotes. */
export const hashIn = ({ etag }: { etag: string }) => etag.slice(1, -1);

export const tagOf = ({ hash }: { hash?: string }) => ({ etag: `"${hash}"` });
