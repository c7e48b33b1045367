import type { RouteHandler } from "@/lib/http/route";

export type RouteHandlers = Record<string, RouteHandler> & { OPTIONS: RouteHandler };

/** A page, route file or public file, found under app/ and public/ at build time. */
export interface RouteEntry {
  /** Such as `/[collection]/[id]`. */
  pattern: string;
  kind: "route" | "page" | "file";
  handlers?: RouteHandlers;
}

export interface Match {
  entry: RouteEntry;
  params: Record<string, string>;
}

interface Node {
  entry?: RouteEntry;
  fixed: Map<string, Node>;
  dynamic?: { name: string; node: Node };
  rest?: RouteEntry;
}

const newNode = (): Node => ({ fixed: new Map() });

const segmentsOf = (path: string) => (path === "/" ? [] : path.slice(1).split("/"));

function insert(root: Node, entry: RouteEntry) {
  let node = root;
  for (const segment of segmentsOf(entry.pattern)) {
    if (segment.startsWith("[...")) {
      node.rest = entry;
      return;
    }
    if (segment.startsWith("[")) {
      node.dynamic ??= { name: segment.slice(1, -1), node: newNode() };
      node = node.dynamic.node;
    } else {
      if (!node.fixed.has(segment)) node.fixed.set(segment, newNode());
      node = node.fixed.get(segment) as Node;
    }
  }
  node.entry = entry;
}

function find(node: Node | undefined, segments: string[], depth: number): Match | undefined {
  const segment = segments[depth];
  if (!node || segment === "") return undefined;
  if (segment === undefined) return node.entry && { entry: node.entry, params: {} };
  const fixed = find(node.fixed.get(segment), segments, depth + 1);
  if (fixed) return fixed;
  const dynamic = find(node.dynamic?.node, segments, depth + 1);
  if (!dynamic || !node.dynamic) return node.rest && { entry: node.rest, params: {} };
  dynamic.params[node.dynamic.name] = segment;
  return dynamic;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Matches as Next.js does: a fixed segment before a dynamic one, and a catch-all last. */
export function createRouter(entries: RouteEntry[]): (url: string) => Match | undefined {
  const root = newNode();
  for (const entry of entries) insert(root, entry);
  return (url) => {
    const [path = ""] = url.split("?", 1);
    // The scripts and styles of Next.js, and its redirect from a trailing slash.
    if (!/^\/(?!_next\/|__nextjs)/.test(path) || (path.endsWith("/") && path !== "/")) return undefined;
    const segments = segmentsOf(path);
    return find(root, path.includes("%") ? segments.map(decoded) : segments, 0);
  };
}
