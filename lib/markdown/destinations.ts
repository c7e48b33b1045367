import type { Link } from "./tree/nodes";

export type Destination =
  /** `href` has no fragment. `type` is a file's media type. */
  | { kind: "page" | "file"; href: string; type?: string }
  | { kind: "broken" }
  /** Shown as plain text, which tells nothing of what is there. */
  | { kind: "text" }
  | { kind: "pending" };

export type Resolve = (link: Link) => Destination;

/** Links with the same key lead to the same place. This file loads no parser. */
export const linkKey = ({ syntax, target }: Pick<Link, "syntax" | "target">) => `${syntax}:${target}`;
