import { z } from "zod";
import { decodeText } from "./decode";
import { Unreadable } from "./unreadable";

/** Marks the top of an export, and holds what a disk cannot. */
export const manifestName = ".keepboth-export.json";

const entry = z.object({
  /** Where it is in the export. */
  name: z.string(),
  kind: z.enum(["page", "file"]),
  /** Where it was in the workspace, if that is not its name. */
  path: z.string().optional(),
  modified_at: z.string().optional(),
  /** The page that a file is attached to, by the collection and id in its front matter: `documents/12`. */
  item: z.string().optional(),
  visibility: z.literal("private").optional(),
});
export type ManifestEntry = z.infer<typeof entry>;

/** Every file is listed, and a page only if it had to be named otherwise. */
export const writeManifest = (entries: ManifestEntry[]) =>
  `{"entries": [${entries.map((one) => `\n${JSON.stringify(one)}`).join(",")}\n]}\n`;

export function readManifest(content: Uint8Array): ManifestEntry[] {
  try {
    return z.object({ entries: z.array(entry) }).parse(JSON.parse(decodeText(content))).entries;
  } catch {
    throw new Unreadable(`Its ${manifestName}, which says which files are private, is damaged. Export it again.`);
  }
}
