import { filesUnder, root } from "./shell.mjs";

/** Every address that app/ and public/ define. */
export function findRoutes() {
  const app = filesUnder("app").flatMap((file) => {
    const [, folder = "", name = ""] = /^app(.*)\/([^/]+)$/.exec(file) ?? [];
    // A folder in brackets groups files without adding to their address.
    const pattern = folder.replace(/\/\([^/]*\)/g, "");
    if (name === "route.ts") return [{ pattern, kind: "route", file }];
    if (name === "page.tsx") return [{ pattern: pattern || "/", kind: "page", file }];
    return /^(favicon|icon|apple-icon)\./.test(name) ? [{ pattern: `${pattern}/${name}`, kind: "file", file }] : [];
  });
  return [
    ...app,
    ...filesUnder("public").map((file) => ({ pattern: file.slice("public".length), kind: "file", file })),
  ];
}

function tableSource() {
  const routes = findRoutes();
  const imports = routes.map(({ kind, file }, index) =>
    kind === "route" ? `import * as route${index} from ${JSON.stringify(`./${file}`)};` : "",
  );
  const entries = routes.map(
    ({ pattern, kind }, index) =>
      `{ ...${JSON.stringify({ pattern, kind })}, handlers: ${kind === "route" ? `route${index}` : "undefined"} }`,
  );
  return `${imports.join("\n")}\nexport const entries = [${entries.join(",\n")}];`;
}

/** @type {import("esbuild").Plugin} Provides the module `keepboth:routes`. */
export const routeTable = {
  name: "route-table",
  setup(build) {
    build.onResolve({ filter: /^keepboth:routes$/ }, ({ path }) => ({ path, namespace: "routes" }));
    build.onLoad({ filter: /./, namespace: "routes" }, () => ({ contents: tableSource(), resolveDir: root }));
  },
};
