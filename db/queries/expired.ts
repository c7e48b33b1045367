import type { Tx } from "../dialect";

/** Reads ignore expired rows already; this only frees their space. */
export async function deleteExpired({ sql }: Tx) {
  const now = new Date().toISOString();
  for (const table of ["receipts", "presence", "invitations"] as const) {
    await sql.deleteFrom(table).where("expires_at", "<=", now).execute();
  }
  await sql.deleteFrom("sessions").where("expiresAt", "<=", now).execute();
}
