import { limits } from "@/lib/contract/limits";

const MiB = 1024 * 1024;

export const importLimits = {
  /** The largest body as UTF-16, with its front matter. */
  fileBytes: 2 * limits.bodyBytes + MiB,
  zipEntries: 200_000,
  /** Counts the files that an import reads, so not attachments. */
  zipUnpackedBytes: 1024 * MiB,
  zipDirectoryBytes: 128 * MiB,
} as const;
