import { type ImportedFile, longestFileName } from "@/lib/contract/imports";

/** What tells a file from other copies of the same export. */
export interface FileIdentity {
  /** The whole path on disk. A browser gives none, and the path that it shows stands in. */
  location?: string;
  modified?: number;
}

/** One part of a path, so that an entry is never taken for the unpacked file of the same name. */
export const entryLocation = (zip: string, entry: string) => `${zip}:${entry.replaceAll("/", ":")}`;

/** File systems and zips round times by up to two seconds. */
const roundingMilliseconds = 2000;

export function describeFile(location: string, modified = Number.NaN): ImportedFile {
  const name = [...location.replace(/[\0\p{Surrogate}]/gu, "\ufffd")].slice(-longestFileName).join("");
  // A time in the future, as from a zip of another time zone, says nothing of which file is the later.
  return { name, modified: modified <= Date.now() + roundingMilliseconds ? Math.floor(modified) : undefined };
}
