import type { Mode } from "@/lib/contract/accounts";
import type { Runtime } from "./runtime";

function nextSteps(mode: Mode, url: string, { setupCode }: Runtime): string[] {
  if (mode === "team") return ["Team mode: people sign in, and programs send a token."];
  if (mode === "setup") {
    return [`There is no account yet. Open ${url}/setup to make the first.`, `Set-up code: ${setupCode}`];
  }
  return [
    "Local mode: no accounts, and only you, on this machine, can connect.",
    `Open it to write, or try: curl ${url}/documents -d '{"title":"Hello"}'`,
    `To work with others, make the first account at ${url}/setup`,
    `Set-up code: ${setupCode}`,
  ];
}

export async function banner(runtime: Runtime, listeningAt: string): Promise<string> {
  const { databaseUrl, dataDir, publicUrl = listeningAt } = runtime.settings;
  const lines = [
    `Keepboth is running at ${listeningAt}`,
    `Data: ${databaseUrl ? "PostgreSQL" : dataDir}`,
    "",
    ...nextSteps(await runtime.gate.mode(), publicUrl, runtime),
  ];
  return `\n${lines.map((line) => line && `  ${line}`).join("\n")}\n`;
}
