import type { Tx } from "../dialect";
import { deleteOldEditors } from "../live/editors";
import { deleteSavedSteps } from "../live/steps";

/** Reads ignore expired rows already; this only frees their space. */
export async function deleteExpired(tx: Tx) {
  const { sql } = tx;
  const now = new Date().toISOString();
  for (const table of ["receipts", "presence", "invitations"] as const) {
    await sql.deleteFrom(table).where("expires_at", "<=", now).execute();
  }
  await sql.deleteFrom("sessions").where("expiresAt", "<=", now).execute();
  await deleteSavedSteps(tx);
  await deleteOldEditors(tx);
}
