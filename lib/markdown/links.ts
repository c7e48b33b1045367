import { readDocument } from "./document";
import type { Link } from "./tree/nodes";

export { linkKey } from "./destinations";
export type { Link };

/** The links into the workspace that a reader sees, in order, and once for each use. */
export const linksIn = (body: string): Link[] => readDocument(body).links;
