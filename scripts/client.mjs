import { existsSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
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
  // Node's module resolution needs the extensions, and a folder's index, that the source leaves out.
  const { emitSkipped } = program.emit(undefined, (file, text) => {
    const folder = join(root, "lib", relative(join(outdir, "types"), dirname(file)));
    const inFull = text.replace(/(?<=(?:from |import\()")\.[^"]+/g, (path) =>
      existsSync(join(folder, `${path}.ts`)) ? `${path}.js` : `${path}/index.js`,
    );
    ts.sys.writeFile(file, inFull);
  });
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
