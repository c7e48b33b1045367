import { limits } from "@/lib/contract/limits";

const MiB = 1024 * 1024;

export const importLimits = {
  /** The largest body as UTF-16, with its front matter. */
  pageBytes: 2 * limits.bodyBytes + MiB,
  manifestBytes: 64 * MiB,
  zipEntries: 200_000,
  /** Counts pages, and the zips inside that are opened. */
  zipUnpackedBytes: 1024 * MiB,
  /** Other files may unpack to as much as the pages may, or to this many times the zip's size. */
  zipRatio: 20,
  zipDirectoryBytes: 128 * MiB,
} as const;
