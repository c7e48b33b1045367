import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openDatabase } from "../database";

export async function temporaryDatabase() {
  const dataDir = mkdtempSync(join(tmpdir(), "keepboth-"));
  const database = await openDatabase({ dataDir });
  onTestFinished(async () => {
    await database.close();
    rmSync(dataDir, { recursive: true });
  });
  return { database, dataDir };
}
