import { readDocument } from "./document";
import type { Link } from "./tree/nodes";

export { type Destination, linkKey, type Resolve } from "./destinations";
export type { Link };

/** The links into the workspace that a reader sees, in order, and once for each use. */
export const linksIn = (body: string): Link[] => readDocument(body).links;
