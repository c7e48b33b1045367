// The entry point of the thread that copies the write-ahead log into the database, built as dist/checkpoint.js.
import Sqlite from "better-sqlite3";

export default function checkpoint(file: string) {
  const connection = new Sqlite(file, { fileMustExist: true });
  try {
    connection.pragma("fullfsync = ON");
    connection.pragma("wal_checkpoint(passive)");
  } finally {
    connection.close();
  }
}
