import { closeSync, openSync, readSync, statSync } from "node:fs";
import { reading } from "./copy";

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size;

const headerBytes = 100;

/** The size that the file's header states: https://sqlite.org/fileformat.html#the_database_header */
function statedSize(file: string): number {
  const header = Buffer.alloc(headerBytes);
  const handle = openSync(file, "r");
  readSync(handle, header);
  closeSync(handle);
  if (!header.toString("latin1").startsWith("SQLite format 3\0")) return 0;
  const pageSize = header.readUInt16BE(16);
  return (pageSize === 1 ? 65_536 : pageSize) * header.readUInt32BE(28);
}

/**
 * Why `file` does not hold a whole workspace, such as "is empty". It changes nothing. Call it before this process opens
 * the database, since closing any handle to a file drops the process's locks on it.
 */
export function findDamage(file: string): string | undefined {
  const size = sizeOf(file);
  if (size === undefined) return "is missing, although a workspace was here";
  if (size === 0) return "is empty";
  // The second look allows for a running server, whose checkpoint may be growing the file.
  const hasLog = Boolean(sizeOf(`${file}-wal`));
  const isShort = size < headerBytes || (size < statedSize(file) && size === sizeOf(file));
  if (size < headerBytes || (isShort && !hasLog)) return "is cut short";
  try {
    return reading(file, (database) => {
      // After an interrupted checkpoint the file is short too, but the log has the missing pages.
      if (isShort && database.pragma("quick_check(1)", { simple: true }) !== "ok") return "is cut short";
      return database.prepare("select 1 from workspace").get() ? undefined : "holds no workspace";
    });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (code === "SQLITE_ERROR") return "holds no workspace";
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return `is damaged (${message})`;
    throw error;
  }
}
