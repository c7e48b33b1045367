import fs from "node:fs";
import { limits } from "@/lib/contract/limits";
import { Unreadable } from "@/lib/transfer/unreadable";
import { hashOf } from "../hash";

export const hasCode = (error: unknown, ...codes: string[]) =>
  codes.includes((error as NodeJS.ErrnoException).code ?? "");

export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && "syscall" in error;

/** What is at the path, without following a link. */
export function statOf(file: string) {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR")) return undefined;
    throw error;
  }
}

/** Undefined if no regular file is there. */
export function readFile(file: string) {
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "ELOOP")) return undefined;
    throw error;
  }
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.size > limits.fileBytes) throw new Unreadable("It is over the limit of 100 MB. Add it to .gitignore.");
    const bytes = fs.readFileSync(descriptor);
    return { bytes, hash: hashOf(bytes), modified: stats.mtimeMs };
  } finally {
    fs.closeSync(descriptor);
  }
}
