import { addRoute, createRouter } from "rou3";
import { compileRouter } from "rou3/compiler";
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

/** `/[collection]/[id]/[...rest]` as rou3 writes it. */
const asRoute = (pattern: string) => pattern.replace(/\[\.\.\.(\w+)\]/, ":$1+").replace(/\[(\w+)\]/g, ":$1");

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `/%68ealth` is `/health` (RFC 3986, 6.2.2.2), but rou3 compares fixed segments as they are written. */
const normalised = (path: string) =>
  path.replace(/%[0-7][\da-f]/gi, (code) => (/[\w.~-]/.test(decoded(code)) ? decoded(code) : code));

/** Matches as Next.js does: a fixed segment before a dynamic one, and a catch-all last. */
export function routerFor(entries: RouteEntry[]): (url: string) => Match | undefined {
  const router = createRouter<RouteEntry>();
  // rou3 would look each path up as a property's name, and V8 keeps every such name in a table.
  const fixed = new Map<string, RouteEntry>();
  for (const entry of entries) {
    if (entry.pattern.includes("[")) addRoute(router, "", asRoute(entry.pattern), entry);
    else fixed.set(entry.pattern, entry);
  }
  const findDynamic = compileRouter(router);
  const findRoute = (path: string): ReturnType<typeof findDynamic> => {
    const data = fixed.get(path);
    return data ? { data } : findDynamic("", path);
  };
  const trees = entries.flatMap(({ pattern }) => /^(\/\w+\/)\[\.\.\.path\]$/.exec(pattern)?.[1] ?? []);
  /** A path with an empty part must reach its route to be refused. Next.js would redirect a write to another path. */
  function keptWhole(path: string) {
    const tree = (path.endsWith("/") || path.includes("//")) && trees.find((start) => path.startsWith(start));
    return tree ? tree + path.slice(tree.length).replaceAll("/", "%2F") : path;
  }
  return (url) => {
    const path = keptWhole(url.split("?", 1)[0] ?? "");
    // The scripts and styles of Next.js, and its redirect from a trailing slash.
    if (!/^\/(?!_next\/|__nextjs)/.test(path) || (path.endsWith("/") && path !== "/")) return undefined;
    const isEscaped = path.includes("%");
    const { data: entry, params = {} } = findRoute(isEscaped ? normalised(path) : path) ?? {};
    if (isEscaped) for (const [name, value] of Object.entries(params)) params[name] = decoded(value);
    return entry && { entry, params };
  };
}
