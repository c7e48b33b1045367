import type { Command } from "commander";
import { reach, urlOption } from "./connect";

export function addMcpCommand(program: Command) {
  program
    .command("mcp")
    .description("serve a running server's MCP tools on standard input and output; reads KEEPBOTH_TOKEN")
    .option("--suggest-only", "offer only the tools that read, comment and suggest")
    .addOption(urlOption())
    .action(async (options: { url?: string; suggestOnly?: boolean }) => {
      const { url, token, workspace } = await reach(options);
      const headers = { "keepboth-workspace": workspace, ...(token && { authorization: `Bearer ${token}` }) };
      await (await import("./mcp-relay")).relayMcp(url, headers, options);
    });
}
