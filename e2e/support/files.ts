import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { manifestName } from "../../lib/transfer/manifest";

/** Writes each text or buffer at its path under `folder`. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** The pages and files of an export, by name. */
export const exportedIn = (zip: Uint8Array) => unzipSync(zip, { filter: ({ name }) => name !== manifestName });
