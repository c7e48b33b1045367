import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import pg from "pg";

const modes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const tlsParameters = ["ssl", "sslmode", "sslrootcert", "sslcrl", "sslcert", "sslkey", "sslpassword"];

function tlsOptions(mode: string, setting: (name: string) => string | undefined): ConnectionOptions {
  const file = (name: string, usualName: string) => {
    const usual = join(homedir(), ".postgresql", usualName);
    const path = setting(name) ?? (existsSync(usual) ? usual : undefined);
    return path && path !== "system" ? readFileSync(path) : undefined;
  };
  const ca = file("sslrootcert", "root.crt");
  return {
    ca,
    crl: file("sslcrl", "root.crl"),
    cert: file("sslcert", "postgresql.crt"),
    key: file("sslkey", "postgresql.key"),
    passphrase: setting("sslpassword"),
    rejectUnauthorized:
      mode.startsWith("verify") || (mode === "require" && (Boolean(ca) || setting("sslrootcert") === "system")),
    // The public authorities sign for anyone, so with them the name is always checked.
    ...(ca && mode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
}

/**
 * The ways to connect that libpq would try for this URL, in its order. node-postgres reads `sslmode` in another way, and
 * never tries a second. https://www.postgresql.org/docs/current/libpq-ssl.html
 */
export function connectionsFor(url: string): pg.ClientConfig[] {
  const [address, query] = url.split(/\?(.*)/s);
  const given = new URLSearchParams(query);
  const rest = new URLSearchParams([...given].filter(([name]) => !tlsParameters.includes(name)));
  const connectionString = `${address}?${rest}`;
  const setting = (name: string) => given.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;

  const implied = setting("sslrootcert") === "system" ? "verify-full" : "prefer";
  const mode = /^(true|1)$/.test(given.get("ssl") ?? "")
    ? given.get("sslmode") || "require"
    : (setting("sslmode") ?? implied);
  if (!modes.includes(mode)) throw new Error(`its sslmode must be one of ${modes.join(", ")}`);

  const plain = { connectionString, ssl: false };
  if (mode === "disable" || new pg.Client({ connectionString, ssl: true }).host.startsWith("/")) return [plain];
  const encrypted = { connectionString, ssl: tlsOptions(mode, setting) };
  if (mode === "allow") return [plain, encrypted];
  return mode === "prefer" ? [encrypted, plain] : [encrypted];
}

export const lacksTls = (error: Error) => error.message === "The server does not support SSL connections";

/** Whether the server, or PgBouncer, may have refused a connection only for being encrypted, or for not being so. */
export const mayTakeOtherWay = (error: NodeJS.ErrnoException) =>
  lacksTls(error) || /^(28000|08P01|ERR_SSL_)/.test(error.code ?? "");
