#!/usr/bin/env node
import { Command } from "commander";
import { isUnavailable } from "@/db/errors";
import { KeepbothError } from "@/lib/client";
import { isRefusal } from "@/lib/contract/refusal";
import { OperatorError, readSettings } from "@/lib/server/settings";
import { version } from "@/package.json";
import { addAccountCommands } from "./accounts";
import { addMaintenanceCommands } from "./maintenance";
import { addMcpCommand } from "./mcp";
import { addSyncCommand } from "./sync";
import { addTransferCommands } from "./transfer";

// The database holds private text and session secrets, and its folder may be open to all, as systemd makes it.
const usersUmask = process.umask(0o077);

const program = new Command("keepboth")
  .description("Markdown documents for people and programs, where no edit is ever lost")
  .version(version)
  .showHelpAfterError("Run it with --help for usage.");

program
  .command("serve")
  .description("serve the editor and the API; reads PORT, HOST, DATA_DIR and DATABASE_URL")
  .option("--dev", "reload on changes to the source, in a checkout")
  .action(async (options: { dev?: boolean }) => {
    const settings = readSettings();
    await (await import("@/lib/server/serve")).serve(settings, options);
  });

addTransferCommands(program);
addSyncCommand(program, usersUmask);
addMcpCommand(program);
addAccountCommands(program);
addMaintenanceCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  const isExpected =
    error instanceof OperatorError || error instanceof KeepbothError || isRefusal(error) || isUnavailable(error);
  console.error(isExpected ? error.message : error);
  process.exit(1);
}
