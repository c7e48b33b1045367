import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { type Command, Option } from "commander";
import { z } from "zod";
import { findPerson } from "@/db/queries/users";
import { addPerson, hashPassword } from "@/lib/access/people";
import { createToken } from "@/lib/access/tokens";
import * as account from "@/lib/contract/accounts";
import { validate } from "@/lib/contract/validate";
import { OperatorError } from "@/lib/server/settings";
import { withDatabase } from "./with-database";

async function askForPassword(): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: process.stdin.isTTY });
  const lines = terminal[Symbol.asyncIterator]();
  const ask = async (prompt: string): Promise<string> => {
    process.stderr.write(prompt);
    const { value } = await lines.next();
    process.stderr.write("\n");
    if (value === undefined) throw new OperatorError("No password was given. Type one, or set KEEPBOTH_PASSWORD.");
    return value;
  };
  try {
    const password = await ask("Password: ");
    if (!process.stdin.isTTY || password === (await ask("Again: "))) return password;
    throw new OperatorError("The two passwords differ, so nobody was added.");
  } finally {
    terminal.close();
  }
}

async function addUser(email: string, options: { role: account.Role; name?: string }) {
  const { role, name = email.split("@")[0] } = options;
  const person = { ...validate(z.object({ email: account.email, name: account.name }), { email, name }), role };
  const typed = process.env.KEEPBOTH_PASSWORD || (await askForPassword());
  const { password } = validate(z.object({ password: account.password }), { password: typed });
  const passwordHash = await hashPassword(password);
  const added = await withDatabase((database) => database.write((tx) => addPerson(tx, person, passwordHash)), "create");
  const why = added.role === role ? "" : ", because the first account is always an admin";
  console.log(`Added ${added.email} as ${added.role}${why}.`);
}

async function printToken(address: string, options: { name: string; readOnly?: boolean; suggestOnly?: boolean }) {
  const { email, ...request } = validate(account.tokenRequest.extend({ email: account.email }), {
    email: address,
    name: options.name,
    read_only: options.readOnly,
    suggest_only: options.suggestOnly,
  });
  const { token } = await withDatabase(async (database) => {
    const person = await findPerson(database, { email });
    if (!person?.active) throw new OperatorError(`No active account has the address ${email}.`);
    return createToken(database, person.id, request);
  });
  console.log(token);
}

export function addAccountCommands(program: Command) {
  program
    .command("user")
    .description("manage accounts, directly in the database")
    .command("add")
    .description("add an account; the password comes from a prompt or KEEPBOTH_PASSWORD")
    .argument("<email>")
    .addOption(new Option("--role <role>").choices(account.role.options).default("editor"))
    .option("--name <name>", "shown in history and conflicts (default: the part before the @)")
    .action(addUser);

  program
    .command("token")
    .description("manage API tokens, directly in the database")
    .command("create")
    .description("print a new token for an account")
    .argument("<email>")
    .option("--read-only", "make a token that cannot write")
    .addOption(
      new Option("--suggest-only", "make a token that only reads, comments and suggests").conflicts("readOnly"),
    )
    .option("--name <name>", "shown in the settings", "Command line")
    .action(printToken);
}
