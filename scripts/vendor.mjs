import { rmSync } from "node:fs";
import { join } from "node:path";
import { root, whenStale } from "./shell.mjs";

/** Served as it is, to the app and to public pages alike. */
export const vendorFolder = "public/vendor";

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { build } = await import("esbuild");
  const common = { absWorkingDir: root, bundle: true, minify: true, target: "es2022", legalComments: "eof" };
  await build({ .../** @type {import("esbuild").BuildOptions} */ (common), format: "esm", ...options });
}

/** Every browser that the app supports takes the first format of each font, WOFF2. */
const formulaStyles = () =>
  bundle({
    entryPoints: { katex: "katex/dist/katex.css" },
    outdir: vendorFolder,
    assetNames: "fonts/[name]-[hash]",
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  });

/** In webpack it would double the time of every build. Each kind of diagram is a file, loaded when it is needed. */
function mermaid() {
  const outdir = join(root, vendorFolder, "mermaid");
  rmSync(outdir, { recursive: true, force: true });
  return bundle({ entryPoints: { mermaid: "mermaid" }, outdir, splitting: true });
}

/** @param {string[]} sources */
export async function buildVendor(sources) {
  const own = () => bundle({ entryPoints: ["app/_ui/markdown/published.ts"], outdir: vendorFolder });
  await whenStale(`${vendorFolder}/.keepboth-built`, sources, own);
  await whenStale(`${vendorFolder}/mermaid/.keepboth-built`, ["scripts/vendor.mjs", "package-lock.json"], () =>
    Promise.all([mermaid(), formulaStyles()]),
  );
}
