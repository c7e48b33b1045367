import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const entry = join(root, "lib/client/index.ts");
const outdir = join(root, "dist-client");

async function emitTypes() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const program = ts.createProgram([entry], {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
    ...{ noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true },
    ...{ types: [], rootDir: join(root, "lib"), outDir: join(outdir, "types") },
  });
  // Node's module resolution needs the extensions that the source leaves out.
  const { emitSkipped } = program.emit(undefined, (file, text) =>
    ts.sys.writeFile(file, text.replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"')),
  );
  if (emitSkipped) throw new Error("The client's types could not be written. Run `npm run typecheck`.");
}

/** Builds `keepboth/client`: one module for Node and browsers, and its types. */
export async function bundleClient() {
  const { build } = await import("esbuild");
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir,
    bundle: true,
    format: "esm",
    target: "es2022",
    packages: "external",
  });
  await emitTypes();
}
