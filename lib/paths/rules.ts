import { pathKey } from "./keys";

export const pathLimits = { bytes: 1000, levels: 32 } as const;

const encoder = new TextEncoder();

export const bytesIn = (text: string) => encoder.encode(text).length;

/** A few characters triple when folded, and PostgreSQL indexes at most 2,700 bytes. */
const isTooLong = (path: string) =>
  path.length > pathLimits.bytes || bytesIn(path) > pathLimits.bytes || bytesIn(pathKey(path)) > 2 * pathLimits.bytes;

/** The rule that a path breaks, worded to follow the name of its field. */
export function brokenRule(path: string): string | undefined {
  if (path === "") return "must not be empty";
  if (isTooLong(path)) return "must be at most 1,000 bytes of UTF-8";
  if (/[\p{Cc}\u2028\u2029]/u.test(path)) return "must not contain control characters";
  if (/\p{Surrogate}/u.test(path)) return "must not contain a lone surrogate";
  // Windows reads it as a separator, so `..\` would leave the folder that an export is unpacked in.
  if (path.includes("\\")) return "must not contain a backslash: folders are separated by /";
  if (/^(\/|[a-z]:\/)/i.test(path)) return "must not start with / or a drive";
  const parts = path.split("/");
  if (parts.some((part) => part.trim() === "")) return "must not have an empty part";
  if (parts.some((part) => /^\.\.?$/.test(part.trim()))) return "must not have . or .. as a part";
  if (parts.length > pathLimits.levels) return `must be at most ${pathLimits.levels} levels deep`;
  return undefined;
}

/** Why nothing can be at this path, as a sentence, or undefined if something can. */
export function pathProblem(path: string): string | undefined {
  const rule = brokenRule(path);
  return rule && `A path ${rule}.`;
}
