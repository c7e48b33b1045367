import { isIP } from "node:net";
import { resolve } from "node:path";
import { z } from "zod";
import { parseRange } from "@/lib/access/network";
import { parseAllowedHost } from "@/lib/webhooks/addresses";

function wholeNumber(least: number, most: number, fallback: number) {
  const message = `a whole number from ${least} to ${most}`;
  return z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most, message)
    .transform(Number)
    .default(fallback);
}

/** Turns a text into a value, or reports what it must be. */
const parsed = <Value>(message: string, parse: (text: string) => Value | undefined) =>
  z.string().transform((text, context) => {
    const value = parse(text);
    if (value === undefined) context.addIssue({ code: "custom", message });
    return value as Value;
  });

const listOf = <Value>(message: string, parse: (text: string) => Value | undefined) =>
  parsed(message, (text) => {
    const values = text.split(/[\s,]+/).flatMap((entry) => (entry ? [parse(entry)] : []));
    return values.every((value) => value !== undefined) ? values : undefined;
  }).default([]);

function parseOrigin(text: string): string | undefined {
  const url = URL.parse(text);
  const isOrigin = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !url.host.includes("*");
  return isOrigin ? url.origin : undefined;
}

function parseHost(text: string): string | undefined {
  const host = text.replace(/^\[(.*)\]$/, "$1");
  return isIP(host) || /^[a-z][a-z\d.-]*$/i.test(host) ? host : undefined;
}

const oneOf = <const Names extends [string, ...string[]]>(...names: Names) =>
  z.enum(names, { error: `one of ${names.join(", ")}` });

const environment = z.object({
  PORT: wholeNumber(0, 65535, 3000),
  HOST: parsed("an address such as 127.0.0.1 or 0.0.0.0, without a port", parseHost).default("127.0.0.1"),
  DATA_DIR: z.string().default("data"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "a postgres:// URL, or unset for SQLite")
    .optional(),
  PUBLIC_URL: parsed("an origin without a path, such as https://docs.example.com", parseOrigin).optional(),
  CORS_ORIGINS: listOf("a list of origins, such as https://app.example.com, without wildcards", parseOrigin),
  TRUSTED_PROXIES: listOf("a list of addresses or ranges, such as 127.0.0.1,10.0.0.0/8", parseRange),
  WEBHOOK_ALLOWED_HOSTS: listOf(
    "a list of host names, addresses or ranges without ports, such as chat.internal,10.0.0.0/8",
    parseAllowedHost,
  ),
  SIGN_IN_LIMIT: wholeNumber(1, 100_000, 10),
  WRITE_LIMIT: wholeNumber(1, 1_000_000_000, 120_000),
  STALL_SECONDS: wholeNumber(1, 3600, 30),
  LOG_LEVEL: oneOf("debug", "info", "warn", "error", "silent").default("info"),
  KEEPBOTH_ROUTER: oneOf("direct", "next").default("direct"),
});

/** An error that the person running Keepboth can mend. It is shown as one sentence, with no stack. */
export class OperatorError extends Error {}

export function readSettings(env: Record<string, string | undefined> = process.env) {
  const given = Object.keys(environment.shape).map((name) => [name, env[name]?.trim() || undefined]);
  const { data, error } = environment.safeParse(Object.fromEntries(given));
  if (!data) {
    const name = String(error.issues[0]?.path[0]);
    const shown = name === "DATABASE_URL" ? "" : `, but it is ${JSON.stringify(env[name])}`;
    throw new OperatorError(`${name} must be ${error.issues[0]?.message}${shown}.`);
  }
  return {
    port: data.PORT,
    host: data.HOST,
    dataDir: resolve(data.DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    publicUrl: data.PUBLIC_URL,
    corsOrigins: data.CORS_ORIGINS,
    trustedProxies: data.TRUSTED_PROXIES,
    webhookAllowedHosts: data.WEBHOOK_ALLOWED_HOSTS,
    signInLimit: data.SIGN_IN_LIMIT,
    writeLimit: data.WRITE_LIMIT,
    stallSeconds: data.STALL_SECONDS,
    logLevel: data.LOG_LEVEL,
    router: data.KEEPBOTH_ROUTER,
  };
}

export type Settings = ReturnType<typeof readSettings>;
