import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";

export const newSecret = () => randomBytes(32).toString("base64url");

/** A fast hash is enough for 256 random bits. */
export const hashOf = (secret: string) => hash("sha256", secret);

/** Derived, so that every server of a workspace logs the same code. It opens nothing once an account exists. */
export function setupCodeOf(workspaceSecret: string): string {
  const digits = createHmac("sha256", workspaceSecret).update("set-up code").digest("hex").slice(0, 20);
  return digits.replace(/(.{5})(?=.)/g, "$1-");
}

const digestOfCode = (code: string) => hash("sha256", code.toLowerCase().replace(/[\s-]/g, ""), "buffer");

export const isSameCode = (typed: string, code: string) => timingSafeEqual(digestOfCode(typed), digestOfCode(code));
